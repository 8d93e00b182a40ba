; Each obligation is proved by the answer unsat. To check them all: z3 FILE

; No root, log, quotient or power leaves its domain.
; The variables are signs and logarithms of sizes. All but the last assertion are true facts.
(declare-const v1 Real) ; size 3
(declare-const v7 Real) ; size horizon
(declare-const v10 Real) ; size 2
(declare-const v15 Real) ; size d
(declare-const v23 Real) ; size 5
(declare-const v29 Real) ; size 17
(declare-const v35 Real) ; size 257
(declare-const v41 Real) ; size 65537
(declare-const v47 Real) ; size 641
(declare-const v53 Real) ; size 6700417
(assert (and (<= (/ 17165817.0 15625000.0) v1) (<= v1 (/ 1098612289.0 1000000000.0))))
(assert (<= 0.0 v7))
(assert (and (<= (/ 34657359.0 50000000.0) v10) (<= v10 (/ 693147181.0 1000000000.0))))
(assert (<= 0.0 v15))
(assert (and (not (< v7 v1)) (not (< v15 v10))))
(assert (and (<= (/ 201179739.0 125000000.0) v23) (<= v23 (/ 1609437913.0 1000000000.0))))
(assert (and (<= (/ 88537917.0 31250000.0) v29) (<= v29 (/ 566642669.0 200000000.0))))
(assert (and (<= (/ 1387269021.0 250000000.0) v35) (<= v35 (/ 1109815217.0 200000000.0))))
(assert (and (<= (/ 11090370147.0 1000000000.0) v41) (<= v41 (/ 2772592537.0 250000000.0))))
(assert (and (<= (/ 403939341.0 62500000.0) v47) (<= v47 (/ 6463029457.0 1000000000.0))))
(assert (and (<= (/ 15717680321.0 1000000000.0) v53) (<= v53 (/ 7858840161.0 500000000.0))))
(assert false)
(check-sat)

(reset)

; Comparison 1 has a positive bound wherever it needs one.
; The variables are signs and logarithms of sizes. All but the last assertion are true facts.
(declare-const v1 Real) ; size 3
(declare-const v7 Real) ; size horizon
(declare-const v10 Real) ; size 2
(declare-const v15 Real) ; size d
(declare-const v23 Real) ; size 5
(declare-const v29 Real) ; size 17
(declare-const v35 Real) ; size 257
(declare-const v41 Real) ; size 65537
(declare-const v47 Real) ; size 641
(declare-const v53 Real) ; size 6700417
(declare-const v60 Real) ; size (-1 + d)
(assert (and (<= (/ 17165817.0 15625000.0) v1) (<= v1 (/ 1098612289.0 1000000000.0))))
(assert (<= 0.0 v7))
(assert (and (<= (/ 34657359.0 50000000.0) v10) (<= v10 (/ 693147181.0 1000000000.0))))
(assert (<= 0.0 v15))
(assert (and (not (< v7 v1)) (not (< v15 v10))))
(assert (and (<= (/ 201179739.0 125000000.0) v23) (<= v23 (/ 1609437913.0 1000000000.0))))
(assert (and (<= (/ 88537917.0 31250000.0) v29) (<= v29 (/ 566642669.0 200000000.0))))
(assert (and (<= (/ 1387269021.0 250000000.0) v35) (<= v35 (/ 1109815217.0 200000000.0))))
(assert (and (<= (/ 11090370147.0 1000000000.0) v41) (<= v41 (/ 2772592537.0 250000000.0))))
(assert (and (<= (/ 403939341.0 62500000.0) v47) (<= v47 (/ 6463029457.0 1000000000.0))))
(assert (and (<= (/ 15717680321.0 1000000000.0) v53) (<= v53 (/ 7858840161.0 500000000.0))))
(assert (or (not (< v15 0.0)) (and (and (< v60 0.0) (< v15 0.0)) (or (<= (* (- 1.0) v10) v60) (<= (* (- 1.0) v10) v15)))))
(assert (or (not (< 0.0 v15)) (and (and (< v60 v15) (< 0.0 v15)) (or (<= (+ v15 (* (- 1.0) v10)) v60) (<= (+ v15 (* (- 1.0) v10)) 0.0)))))
(assert (or (not (or (< 0.0 v15) (< v15 0.0))) (<= 0.0 v60)))
(assert (not (not (or (not (< 0.0 v15)) (< v15 0.0)))))
(check-sat)

(reset)

; Comparison 1 holds with its constant.
; The variables are signs and logarithms of sizes. All but the last assertion are true facts.
(declare-const v1 Real) ; size 3
(declare-const v7 Real) ; size horizon
(declare-const v10 Real) ; size 2
(declare-const v15 Real) ; size d
(declare-const v23 Real) ; size 5
(declare-const v29 Real) ; size 17
(declare-const v35 Real) ; size 257
(declare-const v41 Real) ; size 65537
(declare-const v47 Real) ; size 641
(declare-const v53 Real) ; size 6700417
(declare-const v60 Real) ; size (-1 + d)
(declare-const v97 Real) ; size gap
(define-fun t107 () Bool (or (not (< 0.0 v15)) (< (+ (/ 365661.0 50000.0) (+ (+ (+ (+ (+ (* (- 2.0) v10) (* (- 1.0) v23)) (* 2.0 v7)) v60) (* (- 1.0) v7)) (* (- 1.0) (+ (* 6.0 v10) (+ (* (- 1.0) v10) v97))))) (+ (+ v7 v15) (* (- 1.0) v97)))))
(assert (and (<= (/ 17165817.0 15625000.0) v1) (<= v1 (/ 1098612289.0 1000000000.0))))
(assert (<= 0.0 v7))
(assert (and (<= (/ 34657359.0 50000000.0) v10) (<= v10 (/ 693147181.0 1000000000.0))))
(assert (<= 0.0 v15))
(assert (and (not (< v7 v1)) (not (< v15 v10))))
(assert (and (<= (/ 201179739.0 125000000.0) v23) (<= v23 (/ 1609437913.0 1000000000.0))))
(assert (and (<= (/ 88537917.0 31250000.0) v29) (<= v29 (/ 566642669.0 200000000.0))))
(assert (and (<= (/ 1387269021.0 250000000.0) v35) (<= v35 (/ 1109815217.0 200000000.0))))
(assert (and (<= (/ 11090370147.0 1000000000.0) v41) (<= v41 (/ 2772592537.0 250000000.0))))
(assert (and (<= (/ 403939341.0 62500000.0) v47) (<= v47 (/ 6463029457.0 1000000000.0))))
(assert (and (<= (/ 15717680321.0 1000000000.0) v53) (<= v53 (/ 7858840161.0 500000000.0))))
(assert (or (not (< v15 0.0)) (and (and (< v60 0.0) (< v15 0.0)) (or (<= (* (- 1.0) v10) v60) (<= (* (- 1.0) v10) v15)))))
(assert (or (not (< 0.0 v15)) (and (and (< v60 v15) (< 0.0 v15)) (or (<= (+ v15 (* (- 1.0) v10)) v60) (<= (+ v15 (* (- 1.0) v10)) 0.0)))))
(assert (or (not (or (< 0.0 v15) (< v15 0.0))) (<= 0.0 v60)))
(assert t107)
(check-sat)

(reset)

; Comparison 2 has a positive bound wherever it needs one.
; The variables are signs and logarithms of sizes. All but the last assertion are true facts.
(declare-const v1 Real) ; size 3
(declare-const v7 Real) ; size horizon
(declare-const v10 Real) ; size 2
(declare-const v15 Real) ; size d
(declare-const v23 Real) ; size 5
(declare-const v29 Real) ; size 17
(declare-const v35 Real) ; size 257
(declare-const v41 Real) ; size 65537
(declare-const v47 Real) ; size 641
(declare-const v53 Real) ; size 6700417
(declare-const v60 Real) ; size (-1 + d)
(declare-const v84 Real) ; size (1 + d)
(assert (and (<= (/ 17165817.0 15625000.0) v1) (<= v1 (/ 1098612289.0 1000000000.0))))
(assert (<= 0.0 v7))
(assert (and (<= (/ 34657359.0 50000000.0) v10) (<= v10 (/ 693147181.0 1000000000.0))))
(assert (<= 0.0 v15))
(assert (and (not (< v7 v1)) (not (< v15 v10))))
(assert (and (<= (/ 201179739.0 125000000.0) v23) (<= v23 (/ 1609437913.0 1000000000.0))))
(assert (and (<= (/ 88537917.0 31250000.0) v29) (<= v29 (/ 566642669.0 200000000.0))))
(assert (and (<= (/ 1387269021.0 250000000.0) v35) (<= v35 (/ 1109815217.0 200000000.0))))
(assert (and (<= (/ 11090370147.0 1000000000.0) v41) (<= v41 (/ 2772592537.0 250000000.0))))
(assert (and (<= (/ 403939341.0 62500000.0) v47) (<= v47 (/ 6463029457.0 1000000000.0))))
(assert (and (<= (/ 15717680321.0 1000000000.0) v53) (<= v53 (/ 7858840161.0 500000000.0))))
(assert (or (not (< v15 0.0)) (and (and (< v60 0.0) (< v15 0.0)) (or (<= (* (- 1.0) v10) v60) (<= (* (- 1.0) v10) v15)))))
(assert (or (not (< 0.0 v15)) (and (and (< v60 v15) (< 0.0 v15)) (or (<= (+ v15 (* (- 1.0) v10)) v60) (<= (+ v15 (* (- 1.0) v10)) 0.0)))))
(assert (or (not (or (< 0.0 v15) (< v15 0.0))) (<= 0.0 v60)))
(assert (and (and (< 0.0 v84) (< v15 v84)) (or (<= (+ v84 (* (- 1.0) v10)) 0.0) (<= (+ v84 (* (- 1.0) v10)) v15))))
(assert (<= 0.0 v84))
(assert (not (not (or (not (< 0.0 v15)) (< v15 0.0)))))
(check-sat)

(reset)

; Comparison 2 holds with its constant.
; The variables are signs and logarithms of sizes. All but the last assertion are true facts.
(declare-const v1 Real) ; size 3
(declare-const v7 Real) ; size horizon
(declare-const v10 Real) ; size 2
(declare-const v15 Real) ; size d
(declare-const v23 Real) ; size 5
(declare-const v29 Real) ; size 17
(declare-const v35 Real) ; size 257
(declare-const v41 Real) ; size 65537
(declare-const v47 Real) ; size 641
(declare-const v53 Real) ; size 6700417
(declare-const v60 Real) ; size (-1 + d)
(declare-const v84 Real) ; size (1 + d)
(declare-const v107 Real) ; size gap
(define-fun t117 () Bool (or (not (< 0.0 v15)) (< (+ (/ 8006367.0 1000000.0) (+ (+ (+ (+ (+ (* (- 2.0) v10) (* (- 1.0) v23)) (* 2.0 v7)) v60) (* (- 1.0) v7)) (* (- 1.0) (+ (* 6.0 v10) (+ (* (- 1.0) v10) v107))))) (+ (+ v7 v84) (* (- 1.0) v107)))))
(assert (and (<= (/ 17165817.0 15625000.0) v1) (<= v1 (/ 1098612289.0 1000000000.0))))
(assert (<= 0.0 v7))
(assert (and (<= (/ 34657359.0 50000000.0) v10) (<= v10 (/ 693147181.0 1000000000.0))))
(assert (<= 0.0 v15))
(assert (and (not (< v7 v1)) (not (< v15 v10))))
(assert (and (<= (/ 201179739.0 125000000.0) v23) (<= v23 (/ 1609437913.0 1000000000.0))))
(assert (and (<= (/ 88537917.0 31250000.0) v29) (<= v29 (/ 566642669.0 200000000.0))))
(assert (and (<= (/ 1387269021.0 250000000.0) v35) (<= v35 (/ 1109815217.0 200000000.0))))
(assert (and (<= (/ 11090370147.0 1000000000.0) v41) (<= v41 (/ 2772592537.0 250000000.0))))
(assert (and (<= (/ 403939341.0 62500000.0) v47) (<= v47 (/ 6463029457.0 1000000000.0))))
(assert (and (<= (/ 15717680321.0 1000000000.0) v53) (<= v53 (/ 7858840161.0 500000000.0))))
(assert (or (not (< v15 0.0)) (and (and (< v60 0.0) (< v15 0.0)) (or (<= (* (- 1.0) v10) v60) (<= (* (- 1.0) v10) v15)))))
(assert (or (not (< 0.0 v15)) (and (and (< v60 v15) (< 0.0 v15)) (or (<= (+ v15 (* (- 1.0) v10)) v60) (<= (+ v15 (* (- 1.0) v10)) 0.0)))))
(assert (or (not (or (< 0.0 v15) (< v15 0.0))) (<= 0.0 v60)))
(assert (and (and (< 0.0 v84) (< v15 v84)) (or (<= (+ v84 (* (- 1.0) v10)) 0.0) (<= (+ v84 (* (- 1.0) v10)) v15))))
(assert (<= 0.0 v84))
(assert t117)
(check-sat)

; Written by linrl: 841e5b300f6b7223
