; Each obligation is proved by the answer unsat. To check them all: z3 FILE

; No root, log, quotient or power leaves its domain.
; The variables are signs and logarithms of sizes. All but the last assertion are true facts.
(declare-const v1 Real) ; size 2
(declare-const v7 Real) ; size d
(declare-const v10 Real) ; size 3
(declare-const v15 Real) ; size H
(declare-const v17 Real) ; size K
(declare-const v30 Real) ; size 5
(declare-const v36 Real) ; size 17
(declare-const v42 Real) ; size 257
(declare-const v48 Real) ; size 65537
(declare-const v54 Real) ; size 641
(declare-const v60 Real) ; size 6700417
(declare-const v67 Real) ; size (-1 + d)
(assert (and (<= (/ 34657359.0 50000000.0) v1) (<= v1 (/ 693147181.0 1000000000.0))))
(assert (<= 0.0 v7))
(assert (and (<= (/ 17165817.0 15625000.0) v10) (<= v10 (/ 1098612289.0 1000000000.0))))
(assert (<= 0.0 v15))
(assert (<= 0.0 v17))
(assert (and (and (not (< v7 (* 2.0 v1))) (not (< v15 v10))) (not (< v17 0.0))))
(assert (and (<= (/ 201179739.0 125000000.0) v30) (<= v30 (/ 1609437913.0 1000000000.0))))
(assert (and (<= (/ 88537917.0 31250000.0) v36) (<= v36 (/ 566642669.0 200000000.0))))
(assert (and (<= (/ 1387269021.0 250000000.0) v42) (<= v42 (/ 1109815217.0 200000000.0))))
(assert (and (<= (/ 11090370147.0 1000000000.0) v48) (<= v48 (/ 2772592537.0 250000000.0))))
(assert (and (<= (/ 403939341.0 62500000.0) v54) (<= v54 (/ 6463029457.0 1000000000.0))))
(assert (and (<= (/ 15717680321.0 1000000000.0) v60) (<= v60 (/ 7858840161.0 500000000.0))))
(assert (or (not (< v7 0.0)) (and (and (< v67 0.0) (< v7 0.0)) (or (<= (* (- 1.0) v1) v67) (<= (* (- 1.0) v1) v7)))))
(assert (or (not (< 0.0 v7)) (and (and (< v67 v7) (< 0.0 v7)) (or (<= (+ v7 (* (- 1.0) v1)) v67) (<= (+ v7 (* (- 1.0) v1)) 0.0)))))
(assert (or (not (or (< 0.0 v7) (< v7 0.0))) (<= 0.0 v67)))
(assert false)
(check-sat)

(reset)

; Comparison 1 has a positive bound wherever it needs one.
; The variables are signs and logarithms of sizes. All but the last assertion are true facts.
(declare-const v1 Real) ; size 2
(declare-const v7 Real) ; size d
(declare-const v10 Real) ; size 3
(declare-const v15 Real) ; size H
(declare-const v17 Real) ; size K
(declare-const v30 Real) ; size 5
(declare-const v36 Real) ; size 17
(declare-const v42 Real) ; size 257
(declare-const v48 Real) ; size 65537
(declare-const v54 Real) ; size 641
(declare-const v60 Real) ; size 6700417
(declare-const v67 Real) ; size (-1 + d)
(declare-const v91 Real) ; sign floor((1/2 * H))
(declare-const v96 Real) ; size floor((1/2 * H))
(declare-const v102 Real) ; size ((1/2 * H) + (-1 * floor((1/2 * H))))
(define-fun t126 () Bool (or (not (and (< 0.0 v91) (< v96 (+ (* (- 1.0) v1) v15)))) (and (and (< v102 (+ (* (- 1.0) v1) v15)) (< v96 (+ (* (- 1.0) v1) v15))) (or (<= (+ (+ (* (- 1.0) v1) v15) (* (- 1.0) v1)) v102) (<= (+ (+ (* (- 1.0) v1) v15) (* (- 1.0) v1)) v96)))))
(define-fun t137 () Bool (or (not (and (< 0.0 v91) (< (+ (* (- 1.0) v1) v15) v96))) (and (and (< v102 v96) (< (+ (* (- 1.0) v1) v15) v96)) (or (<= (+ v96 (* (- 1.0) v1)) v102) (<= (+ v96 (* (- 1.0) v1)) (+ (* (- 1.0) v1) v15))))))
(define-fun t145 () Bool (or (or (and (< 0.0 v91) (< (+ (* (- 1.0) v1) v15) v96)) (not (or (or (< v91 0.0) (not (< 0.0 v91))) (and (< 0.0 v91) (< v96 (+ (* (- 1.0) v1) v15)))))) (and (or (or (< v91 0.0) (not (< 0.0 v91))) (and (< 0.0 v91) (< v96 (+ (* (- 1.0) v1) v15)))) (< v102 0.0))))
(declare-const v157 Real) ; size excess
(define-fun t172 () Bool (and (and (not (and (or (< 0.0 v7) (< v7 0.0)) (< (+ v1 v17) (+ (* 2.0 v67) v15)))) (not (and (or (< 0.0 v7) (< v7 0.0)) (< (+ (+ (+ (* 5.0 v1) v15) v17) (* 2.0 v157)) (* 2.0 v67))))) (or (not (or (and (< 0.0 v91) (< 0.0 v7)) (and (< v91 0.0) (< v7 0.0)))) (or (and (< 0.0 v91) (< v7 0.0)) (and (< v91 0.0) (< 0.0 v7))))))
(assert (and (<= (/ 34657359.0 50000000.0) v1) (<= v1 (/ 693147181.0 1000000000.0))))
(assert (<= 0.0 v7))
(assert (and (<= (/ 17165817.0 15625000.0) v10) (<= v10 (/ 1098612289.0 1000000000.0))))
(assert (<= 0.0 v15))
(assert (<= 0.0 v17))
(assert (and (and (not (< v7 (* 2.0 v1))) (not (< v15 v10))) (not (< v17 0.0))))
(assert (and (<= (/ 201179739.0 125000000.0) v30) (<= v30 (/ 1609437913.0 1000000000.0))))
(assert (and (<= (/ 88537917.0 31250000.0) v36) (<= v36 (/ 566642669.0 200000000.0))))
(assert (and (<= (/ 1387269021.0 250000000.0) v42) (<= v42 (/ 1109815217.0 200000000.0))))
(assert (and (<= (/ 11090370147.0 1000000000.0) v48) (<= v48 (/ 2772592537.0 250000000.0))))
(assert (and (<= (/ 403939341.0 62500000.0) v54) (<= v54 (/ 6463029457.0 1000000000.0))))
(assert (and (<= (/ 15717680321.0 1000000000.0) v60) (<= v60 (/ 7858840161.0 500000000.0))))
(assert (or (not (< v7 0.0)) (and (and (< v67 0.0) (< v7 0.0)) (or (<= (* (- 1.0) v1) v67) (<= (* (- 1.0) v1) v7)))))
(assert (or (not (< 0.0 v7)) (and (and (< v67 v7) (< 0.0 v7)) (or (<= (+ v7 (* (- 1.0) v1)) v67) (<= (+ v7 (* (- 1.0) v1)) 0.0)))))
(assert (or (not (or (< 0.0 v7) (< v7 0.0))) (<= 0.0 v67)))
(assert (or (not (or (< 0.0 v91) (< v91 0.0))) (<= 0.0 v96)))
(assert (or (not (not (or (< v91 0.0) (< 0.0 v91)))) (= v102 (+ (* (- 1.0) v1) v15))))
(assert (or (not (< v91 0.0)) (and (and (< (+ (* (- 1.0) v1) v15) v102) (< v96 v102)) (or (<= (+ v102 (* (- 1.0) v1)) (+ (* (- 1.0) v1) v15)) (<= (+ v102 (* (- 1.0) v1)) v96)))))
(assert t126)
(assert t137)
(assert (and (not (and (< 0.0 v91) (< (+ (* (- 1.0) v1) v15) v96))) t145))
(assert (not (not t172)))
(check-sat)

(reset)

; Comparison 1 holds with its constant.
; The variables are signs and logarithms of sizes. All but the last assertion are true facts.
(declare-const v1 Real) ; size 2
(declare-const v7 Real) ; size d
(declare-const v10 Real) ; size 3
(declare-const v15 Real) ; size H
(declare-const v17 Real) ; size K
(declare-const v30 Real) ; size 5
(declare-const v36 Real) ; size 17
(declare-const v42 Real) ; size 257
(declare-const v48 Real) ; size 65537
(declare-const v54 Real) ; size 641
(declare-const v60 Real) ; size 6700417
(declare-const v67 Real) ; size (-1 + d)
(declare-const v91 Real) ; sign floor((1/2 * H))
(declare-const v96 Real) ; size floor((1/2 * H))
(declare-const v102 Real) ; size ((1/2 * H) + (-1 * floor((1/2 * H))))
(define-fun t126 () Bool (or (not (and (< 0.0 v91) (< v96 (+ (* (- 1.0) v1) v15)))) (and (and (< v102 (+ (* (- 1.0) v1) v15)) (< v96 (+ (* (- 1.0) v1) v15))) (or (<= (+ (+ (* (- 1.0) v1) v15) (* (- 1.0) v1)) v102) (<= (+ (+ (* (- 1.0) v1) v15) (* (- 1.0) v1)) v96)))))
(define-fun t137 () Bool (or (not (and (< 0.0 v91) (< (+ (* (- 1.0) v1) v15) v96))) (and (and (< v102 v96) (< (+ (* (- 1.0) v1) v15) v96)) (or (<= (+ v96 (* (- 1.0) v1)) v102) (<= (+ v96 (* (- 1.0) v1)) (+ (* (- 1.0) v1) v15))))))
(define-fun t145 () Bool (or (or (and (< 0.0 v91) (< (+ (* (- 1.0) v1) v15) v96)) (not (or (or (< v91 0.0) (not (< 0.0 v91))) (and (< 0.0 v91) (< v96 (+ (* (- 1.0) v1) v15)))))) (and (or (or (< v91 0.0) (not (< 0.0 v91))) (and (< 0.0 v91) (< v96 (+ (* (- 1.0) v1) v15)))) (< v102 0.0))))
(define-fun t168 () Bool (or (not (and (< 0.0 v91) (< v96 (+ (* (- 1.0) v1) v15)))) (or (not (< 0.0 (+ (+ v102 (* (- 1.0) v96)) (* (- 1.0) (* (- 1.0) v1))))) (< 0.0 (+ (+ (+ v102 (+ v10 (* (- 1.0) v1))) (* (- 1.0) (* (- 1.0) v1))) (* (- 1.0) (+ (* (- 1.0) v1) v15)))))))
(define-fun t189 () Bool (or (not (< 0.0 (+ (+ v102 (* (- 1.0) v96)) (* (- 1.0) (+ v1 (* (- 1.0) v10)))))) (< 0.0 (+ (+ (+ v102 (+ v30 (* (- 1.0) v10))) (* (- 1.0) (+ v1 (* (- 1.0) v10)))) (* (- 1.0) (+ (* (- 1.0) v1) v15))))))
(declare-const v201 Real) ; size excess
(define-fun t234 () Bool (< (+ (/ 163777.0 25000.0) (+ (+ (+ (+ (* (- 1.0) v1) (* (- 1.0) v30)) v15) v96) (+ (+ v67 (* (/ 1.0 2.0) (+ v17 (* (- 1.0) v15)))) (* (- 1.0) (+ (* 3.0 v1) (* (/ 1.0 2.0) v1)))))) (+ (+ v7 v15) (* (/ 1.0 2.0) (+ v17 v15)))))
(define-fun t236 () Bool (and (and (not (and (or (< 0.0 v7) (< v7 0.0)) (< (+ v1 v17) (+ (* 2.0 v67) v15)))) (not (and (or (< 0.0 v7) (< v7 0.0)) (< (+ (+ (+ (* 5.0 v1) v15) v17) (* 2.0 v201)) (* 2.0 v67))))) (or (not (or (and (< 0.0 v91) (< 0.0 v7)) (and (< v91 0.0) (< v7 0.0)))) t234)))
(assert (and (<= (/ 34657359.0 50000000.0) v1) (<= v1 (/ 693147181.0 1000000000.0))))
(assert (<= 0.0 v7))
(assert (and (<= (/ 17165817.0 15625000.0) v10) (<= v10 (/ 1098612289.0 1000000000.0))))
(assert (<= 0.0 v15))
(assert (<= 0.0 v17))
(assert (and (and (not (< v7 (* 2.0 v1))) (not (< v15 v10))) (not (< v17 0.0))))
(assert (and (<= (/ 201179739.0 125000000.0) v30) (<= v30 (/ 1609437913.0 1000000000.0))))
(assert (and (<= (/ 88537917.0 31250000.0) v36) (<= v36 (/ 566642669.0 200000000.0))))
(assert (and (<= (/ 1387269021.0 250000000.0) v42) (<= v42 (/ 1109815217.0 200000000.0))))
(assert (and (<= (/ 11090370147.0 1000000000.0) v48) (<= v48 (/ 2772592537.0 250000000.0))))
(assert (and (<= (/ 403939341.0 62500000.0) v54) (<= v54 (/ 6463029457.0 1000000000.0))))
(assert (and (<= (/ 15717680321.0 1000000000.0) v60) (<= v60 (/ 7858840161.0 500000000.0))))
(assert (or (not (< v7 0.0)) (and (and (< v67 0.0) (< v7 0.0)) (or (<= (* (- 1.0) v1) v67) (<= (* (- 1.0) v1) v7)))))
(assert (or (not (< 0.0 v7)) (and (and (< v67 v7) (< 0.0 v7)) (or (<= (+ v7 (* (- 1.0) v1)) v67) (<= (+ v7 (* (- 1.0) v1)) 0.0)))))
(assert (or (not (or (< 0.0 v7) (< v7 0.0))) (<= 0.0 v67)))
(assert (or (not (or (< 0.0 v91) (< v91 0.0))) (<= 0.0 v96)))
(assert (or (not (not (or (< v91 0.0) (< 0.0 v91)))) (= v102 (+ (* (- 1.0) v1) v15))))
(assert (or (not (< v91 0.0)) (and (and (< (+ (* (- 1.0) v1) v15) v102) (< v96 v102)) (or (<= (+ v102 (* (- 1.0) v1)) (+ (* (- 1.0) v1) v15)) (<= (+ v102 (* (- 1.0) v1)) v96)))))
(assert t126)
(assert t137)
(assert (and (not (and (< 0.0 v91) (< (+ (* (- 1.0) v1) v15) v96))) t145))
(assert (or (not (< 0.0 v7)) (or (not (< 0.0 v67)) (< 0.0 (+ (+ v67 v1) (* (- 1.0) v7))))))
(assert t168)
(assert (or (not (< 0.0 v7)) (or (not (< 0.0 (+ v67 (* (- 1.0) v1)))) (< 0.0 (+ (+ (+ v67 v10) (* (- 1.0) v1)) (* (- 1.0) v7))))))
(assert (or (not (and (< 0.0 v91) (< v96 (+ (* (- 1.0) v1) v15)))) t189))
(assert t236)
(check-sat)

; Written by linrl: 2918307414375f66
