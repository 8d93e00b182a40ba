; Each obligation is proved by the answer unsat. To check them all: z3 FILE

; No root, log, quotient or power leaves its domain.
; The variables are signs and logarithms of sizes. All but the last assertion are true facts.
(declare-const v1 Real) ; size d
(declare-const v3 Real) ; size H
(declare-const v5 Real) ; size K
(declare-const v16 Real) ; size 2
(declare-const v22 Real) ; size 3
(declare-const v28 Real) ; size 5
(declare-const v34 Real) ; size 17
(declare-const v40 Real) ; size 257
(declare-const v46 Real) ; size 65537
(declare-const v52 Real) ; size 641
(declare-const v58 Real) ; size 6700417
(declare-const v68 Real) ; size ((d^4 * H^2) + (d^3 * H^3))
(declare-const v86 Real) ; size ((d^2 * H^2) + (d * H^3))
(assert (<= 0.0 v1))
(assert (<= 0.0 v3))
(assert (<= 0.0 v5))
(assert (and (and (not (< v1 0.0)) (not (< v3 0.0))) (not (< v5 0.0))))
(assert (and (<= (/ 34657359.0 50000000.0) v16) (<= v16 (/ 693147181.0 1000000000.0))))
(assert (and (<= (/ 17165817.0 15625000.0) v22) (<= v22 (/ 1098612289.0 1000000000.0))))
(assert (and (<= (/ 201179739.0 125000000.0) v28) (<= v28 (/ 1609437913.0 1000000000.0))))
(assert (and (<= (/ 88537917.0 31250000.0) v34) (<= v34 (/ 566642669.0 200000000.0))))
(assert (and (<= (/ 1387269021.0 250000000.0) v40) (<= v40 (/ 1109815217.0 200000000.0))))
(assert (and (<= (/ 11090370147.0 1000000000.0) v46) (<= v46 (/ 2772592537.0 250000000.0))))
(assert (and (<= (/ 403939341.0 62500000.0) v52) (<= v52 (/ 6463029457.0 1000000000.0))))
(assert (and (<= (/ 15717680321.0 1000000000.0) v58) (<= v58 (/ 7858840161.0 500000000.0))))
(assert (and (and (< (+ (* 4.0 v1) (* 2.0 v3)) v68) (< (+ (* 3.0 v1) (* 3.0 v3)) v68)) (or (<= (+ v68 (* (- 1.0) v16)) (+ (* 4.0 v1) (* 2.0 v3))) (<= (+ v68 (* (- 1.0) v16)) (+ (* 3.0 v1) (* 3.0 v3))))))
(assert (<= 0.0 v68))
(assert (and (and (< (+ (* 2.0 v1) (* 2.0 v3)) v86) (< (+ v1 (* 3.0 v3)) v86)) (or (<= (+ v86 (* (- 1.0) v16)) (+ (* 2.0 v1) (* 2.0 v3))) (<= (+ v86 (* (- 1.0) v16)) (+ v1 (* 3.0 v3))))))
(assert (<= 0.0 v86))
(assert false)
(check-sat)

(reset)

; Comparison 1 has a positive bound wherever it needs one.
; The variables are signs and logarithms of sizes. All but the last assertion are true facts.
(declare-const v1 Real) ; size d
(declare-const v3 Real) ; size H
(declare-const v5 Real) ; size K
(declare-const v16 Real) ; size 2
(declare-const v22 Real) ; size 3
(declare-const v28 Real) ; size 5
(declare-const v34 Real) ; size 17
(declare-const v40 Real) ; size 257
(declare-const v46 Real) ; size 65537
(declare-const v52 Real) ; size 641
(declare-const v58 Real) ; size 6700417
(declare-const v68 Real) ; size ((d^4 * H^2) + (d^3 * H^3))
(declare-const v86 Real) ; size ((d^2 * H^2) + (d * H^3))
(declare-const v102 Real) ; size (((... + ...)^(1/2) * (K * H)^(1/2)) + (d^2 * H^3))
(define-fun t111 () Bool (and (and (< (+ (* (/ 1.0 2.0) v86) (* (/ 1.0 2.0) (+ v5 v3))) v102) (< (+ (* 2.0 v1) (* 3.0 v3)) v102)) (or (<= (+ v102 (* (- 1.0) v16)) (+ (* (/ 1.0 2.0) v86) (* (/ 1.0 2.0) (+ v5 v3)))) (<= (+ v102 (* (- 1.0) v16)) (+ (* 2.0 v1) (* 3.0 v3))))))
(declare-const v112 Real) ; size (((...^(1/2) * ...^(1/2)) + (d^2 * H^3)) + (d^3 * H^2))
(assert (<= 0.0 v1))
(assert (<= 0.0 v3))
(assert (<= 0.0 v5))
(assert (and (and (not (< v1 0.0)) (not (< v3 0.0))) (not (< v5 0.0))))
(assert (and (<= (/ 34657359.0 50000000.0) v16) (<= v16 (/ 693147181.0 1000000000.0))))
(assert (and (<= (/ 17165817.0 15625000.0) v22) (<= v22 (/ 1098612289.0 1000000000.0))))
(assert (and (<= (/ 201179739.0 125000000.0) v28) (<= v28 (/ 1609437913.0 1000000000.0))))
(assert (and (<= (/ 88537917.0 31250000.0) v34) (<= v34 (/ 566642669.0 200000000.0))))
(assert (and (<= (/ 1387269021.0 250000000.0) v40) (<= v40 (/ 1109815217.0 200000000.0))))
(assert (and (<= (/ 11090370147.0 1000000000.0) v46) (<= v46 (/ 2772592537.0 250000000.0))))
(assert (and (<= (/ 403939341.0 62500000.0) v52) (<= v52 (/ 6463029457.0 1000000000.0))))
(assert (and (<= (/ 15717680321.0 1000000000.0) v58) (<= v58 (/ 7858840161.0 500000000.0))))
(assert (and (and (< (+ (* 4.0 v1) (* 2.0 v3)) v68) (< (+ (* 3.0 v1) (* 3.0 v3)) v68)) (or (<= (+ v68 (* (- 1.0) v16)) (+ (* 4.0 v1) (* 2.0 v3))) (<= (+ v68 (* (- 1.0) v16)) (+ (* 3.0 v1) (* 3.0 v3))))))
(assert (<= 0.0 v68))
(assert (and (and (< (+ (* 2.0 v1) (* 2.0 v3)) v86) (< (+ v1 (* 3.0 v3)) v86)) (or (<= (+ v86 (* (- 1.0) v16)) (+ (* 2.0 v1) (* 2.0 v3))) (<= (+ v86 (* (- 1.0) v16)) (+ v1 (* 3.0 v3))))))
(assert (<= 0.0 v86))
(assert t111)
(assert (and (and (< v102 v112) (< (+ (* 3.0 v1) (* 2.0 v3)) v112)) (or (<= (+ v112 (* (- 1.0) v16)) v102) (<= (+ v112 (* (- 1.0) v16)) (+ (* 3.0 v1) (* 2.0 v3))))))
(assert false)
(check-sat)

(reset)

; Comparison 1 holds with its constant.
; The variables are signs and logarithms of sizes. All but the last assertion are true facts.
(declare-const v1 Real) ; size d
(declare-const v3 Real) ; size H
(declare-const v5 Real) ; size K
(declare-const v16 Real) ; size 2
(declare-const v22 Real) ; size 3
(declare-const v28 Real) ; size 5
(declare-const v34 Real) ; size 17
(declare-const v40 Real) ; size 257
(declare-const v46 Real) ; size 65537
(declare-const v52 Real) ; size 641
(declare-const v58 Real) ; size 6700417
(declare-const v68 Real) ; size ((d^4 * H^2) + (d^3 * H^3))
(declare-const v86 Real) ; size ((d^2 * H^2) + (d * H^3))
(declare-const v102 Real) ; size (((... + ...)^(1/2) * (K * H)^(1/2)) + (d^2 * H^3))
(define-fun t111 () Bool (and (and (< (+ (* (/ 1.0 2.0) v86) (* (/ 1.0 2.0) (+ v5 v3))) v102) (< (+ (* 2.0 v1) (* 3.0 v3)) v102)) (or (<= (+ v102 (* (- 1.0) v16)) (+ (* (/ 1.0 2.0) v86) (* (/ 1.0 2.0) (+ v5 v3)))) (<= (+ v102 (* (- 1.0) v16)) (+ (* 2.0 v1) (* 3.0 v3))))))
(declare-const v112 Real) ; size (((...^(1/2) * ...^(1/2)) + (d^2 * H^3)) + (d^3 * H^2))
(define-fun t163 () Bool (or (not (< 0.0 (* (- 1.0) (+ (+ (+ (* 4.0 v1) (* 2.0 v3)) (* (- 1.0) (+ (* 3.0 v1) (* 3.0 v3)))) (* (- 1.0) (* 4.0 v16)))))) (< 0.0 (* (- 1.0) (+ (+ (+ (+ (* 4.0 v1) (* 2.0 v3)) v34) (* (- 1.0) (* 4.0 v16))) (* (- 1.0) v68))))))
(define-fun t179 () Bool (or (not (< 0.0 (+ (+ (+ (* (/ 1.0 2.0) v86) (* (/ 1.0 2.0) (+ v5 v3))) (* (- 1.0) (+ (* 2.0 v1) (* 3.0 v3)))) (* (- 1.0) v16)))) (< 0.0 (+ (+ (+ (+ (* (/ 1.0 2.0) v86) (* (/ 1.0 2.0) (+ v5 v3))) v22) (* (- 1.0) v16)) (* (- 1.0) v102)))))
(assert (<= 0.0 v1))
(assert (<= 0.0 v3))
(assert (<= 0.0 v5))
(assert (and (and (not (< v1 0.0)) (not (< v3 0.0))) (not (< v5 0.0))))
(assert (and (<= (/ 34657359.0 50000000.0) v16) (<= v16 (/ 693147181.0 1000000000.0))))
(assert (and (<= (/ 17165817.0 15625000.0) v22) (<= v22 (/ 1098612289.0 1000000000.0))))
(assert (and (<= (/ 201179739.0 125000000.0) v28) (<= v28 (/ 1609437913.0 1000000000.0))))
(assert (and (<= (/ 88537917.0 31250000.0) v34) (<= v34 (/ 566642669.0 200000000.0))))
(assert (and (<= (/ 1387269021.0 250000000.0) v40) (<= v40 (/ 1109815217.0 200000000.0))))
(assert (and (<= (/ 11090370147.0 1000000000.0) v46) (<= v46 (/ 2772592537.0 250000000.0))))
(assert (and (<= (/ 403939341.0 62500000.0) v52) (<= v52 (/ 6463029457.0 1000000000.0))))
(assert (and (<= (/ 15717680321.0 1000000000.0) v58) (<= v58 (/ 7858840161.0 500000000.0))))
(assert (and (and (< (+ (* 4.0 v1) (* 2.0 v3)) v68) (< (+ (* 3.0 v1) (* 3.0 v3)) v68)) (or (<= (+ v68 (* (- 1.0) v16)) (+ (* 4.0 v1) (* 2.0 v3))) (<= (+ v68 (* (- 1.0) v16)) (+ (* 3.0 v1) (* 3.0 v3))))))
(assert (<= 0.0 v68))
(assert (and (and (< (+ (* 2.0 v1) (* 2.0 v3)) v86) (< (+ v1 (* 3.0 v3)) v86)) (or (<= (+ v86 (* (- 1.0) v16)) (+ (* 2.0 v1) (* 2.0 v3))) (<= (+ v86 (* (- 1.0) v16)) (+ v1 (* 3.0 v3))))))
(assert (<= 0.0 v86))
(assert t111)
(assert (and (and (< v102 v112) (< (+ (* 3.0 v1) (* 2.0 v3)) v112)) (or (<= (+ v112 (* (- 1.0) v16)) v102) (<= (+ v112 (* (- 1.0) v16)) (+ (* 3.0 v1) (* 2.0 v3))))))
(assert (or (not (< 0.0 (+ (+ (* 2.0 v1) (* 2.0 v3)) (* (- 1.0) (+ v1 (* 3.0 v3)))))) (< 0.0 (+ (+ (+ (* 2.0 v1) (* 2.0 v3)) v16) (* (- 1.0) v86)))))
(assert (or (not (< 0.0 (+ (+ (* (/ 1.0 2.0) v86) (* (/ 1.0 2.0) (+ v5 v3))) (* (- 1.0) (+ (* 2.0 v1) (* 3.0 v3)))))) (< 0.0 (+ (+ (+ (* (/ 1.0 2.0) v86) (* (/ 1.0 2.0) (+ v5 v3))) v16) (* (- 1.0) v102)))))
(assert (or (not (< 0.0 (+ v102 (* (- 1.0) (+ (* 3.0 v1) (* 2.0 v3)))))) (< 0.0 (+ (+ v102 v16) (* (- 1.0) v112)))))
(assert t163)
(assert (or (not (< 0.0 (+ (+ (+ (* 2.0 v1) (* 2.0 v3)) (* (- 1.0) (+ v1 (* 3.0 v3)))) (* (- 1.0) v16)))) (< 0.0 (+ (+ (+ (+ (* 2.0 v1) (* 2.0 v3)) v22) (* (- 1.0) v16)) (* (- 1.0) v86)))))
(assert t179)
(assert (or (not (< 0.0 (+ (+ v102 (* (- 1.0) (+ (* 3.0 v1) (* 2.0 v3)))) (* (- 1.0) v16)))) (< 0.0 (+ (+ (+ v102 v22) (* (- 1.0) v16)) (* (- 1.0) v112)))))
(assert (and (and (not (< v1 v3)) (not (< (+ v5 v3) v68))) (< (+ (/ 1609437.0 1000000.0) (+ (+ v1 v3) (* (/ 1.0 2.0) (+ v5 v3)))) v112)))
(check-sat)

; Written by linrl: ffd2307e9a79301e
