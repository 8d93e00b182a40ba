; Each obligation is proved by the answer unsat. To check them all: z3 FILE

; No root, log, quotient or power leaves its domain.
(declare-const v1 Real) ; d
(declare-const v3 Real) ; horizon
(declare-const v6 Real) ; episodes
(declare-const v9 Real) ; rarity
(declare-const v12 Real) ; ratio
(declare-const v15 Real) ; x
(declare-const v18 Real) ; weight_bound
(declare-const v32 Real) ; log((((2 * d) * horizon) * episodes))
(declare-const v36 Real) ; log(((1 + episodes) * rarity))
(define-fun t41 () Bool (or (and (< 0.0 (* (* (* 2.0 v1) v3) v6)) (< 0.0 (* (+ 1.0 v6) v9))) (or (and (< 0.0 (* (* (* 2.0 v1) v3) v6)) (not (<= (/ 69.0 100.0) v32))) (and (< 0.0 (* (+ 1.0 v6) v9)) (not (<= (/ 69.0 100.0) v36))))))
(declare-const v47 Real) ; (horizon / ratio)
(define-fun t54 () Bool (and (and (< 0.0 (* (* (* 2.0 v1) v3) v6)) (< 0.0 (* (+ 1.0 v6) v9))) (and t41 (or (not (and (<= (/ 69.0 100.0) v32) (<= (/ 69.0 100.0) v36))) (and (and (and (< 0.0 (* (* (* 2.0 v1) v3) v6)) (< 0.0 (* (+ 1.0 v6) v9))) (not (= v12 0.0))) (not (= (* 1.0 v47 v47) 0.0)))))))
(define-fun t64 () Bool (and (and (and (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (<= 1.0 v9)) (<= 1.0 v12)) (<= 1.0 v15)) (<= 1.0 v18)) (not (and t54 (or (not (<= (* (/ 17664.0 25.0) v12) v15)) (and (not (= v12 0.0)) (< 0.0 v15)))))))
(define-fun t77 () Bool (or (not (< 0.0 (* (* (* 2.0 v1) v3) v6))) (or (or (and (< 0.0 v32) (< 1.0 (* (* (* 2.0 v1) v3) v6))) (and (< v32 0.0) (< (* (* (* 2.0 v1) v3) v6) 1.0))) (and (= v32 0.0) (= (* (* (* 2.0 v1) v3) v6) 1.0)))))
(define-fun t105 () Bool (or (or (and (< 0.0 (+ v32 (* (- 1.0) v36))) (< (* (+ 1.0 v6) v9) (* (* (* 2.0 v1) v3) v6))) (and (< (+ v32 (* (- 1.0) v36)) 0.0) (< (* (* (* 2.0 v1) v3) v6) (* (+ 1.0 v6) v9)))) (and (= (+ v32 (* (- 1.0) v36)) 0.0) (= (* (* (* 2.0 v1) v3) v6) (* (+ 1.0 v6) v9)))))
(define-fun t117 () Bool (or (and (< v32 (+ (- 1.0) (* (* (* 2.0 v1) v3) v6))) (< (+ (- 1.0) (* (* (* 2.0 v1) v3) v6)) (* v32 (* (* (* 2.0 v1) v3) v6)))) (and (and (= (+ (- 1.0) (* (* (* 2.0 v1) v3) v6)) 0.0) (<= 0.0 v32)) (<= v32 0.0))))
(define-fun t130 () Bool (or (not (< 0.0 (* (+ 1.0 v6) v9))) (or (and (< v36 (+ (- 1.0) (* (+ 1.0 v6) v9))) (< (+ (- 1.0) (* (+ 1.0 v6) v9)) (* v36 (* (+ 1.0 v6) v9)))) (and (and (= (+ (- 1.0) (* (+ 1.0 v6) v9)) 0.0) (<= 0.0 v36)) (<= v36 0.0)))))
(assert t64)
; True facts about the terms that the other variables stand for:
(assert t77)
(assert (or (not (< 0.0 (* (+ 1.0 v6) v9))) (or (or (and (< 0.0 v36) (< 1.0 (* (+ 1.0 v6) v9))) (and (< v36 0.0) (< (* (+ 1.0 v6) v9) 1.0))) (and (= v36 0.0) (= (* (+ 1.0 v6) v9) 1.0)))))
(assert (or (not (and (< 0.0 (* (* (* 2.0 v1) v3) v6)) (< 0.0 (* (+ 1.0 v6) v9)))) t105))
(assert (or (not (< 0.0 (* (* (* 2.0 v1) v3) v6))) t117))
(assert t130)
(assert (or (not (not (= v12 0.0))) (= (* v47 v12) v3)))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 1 cannot fail.
(declare-const v1 Real) ; d
(declare-const v3 Real) ; horizon
(declare-const v6 Real) ; episodes
(declare-const v9 Real) ; rarity
(declare-const v12 Real) ; ratio
(declare-const v15 Real) ; x
(declare-const v18 Real) ; weight_bound
(declare-const v26 Real) ; log((((2 * d) * horizon) * episodes))
(define-fun t45 () Bool (or (not (< 0.0 (* (* (* 2.0 v1) v3) v6))) (or (or (and (< 0.0 v26) (< 1.0 (* (* (* 2.0 v1) v3) v6))) (and (< v26 0.0) (< (* (* (* 2.0 v1) v3) v6) 1.0))) (and (= v26 0.0) (= (* (* (* 2.0 v1) v3) v6) 1.0)))))
(define-fun t57 () Bool (or (and (< v26 (+ (- 1.0) (* (* (* 2.0 v1) v3) v6))) (< (+ (- 1.0) (* (* (* 2.0 v1) v3) v6)) (* v26 (* (* (* 2.0 v1) v3) v6)))) (and (and (= (+ (- 1.0) (* (* (* 2.0 v1) v3) v6)) 0.0) (<= 0.0 v26)) (<= v26 0.0))))
(define-fun t74 () Bool (and (<= (* v26 (+ 2.0 (* 4.0 (* (* (* 2.0 v1) v3) v6)))) (* (+ (- 1.0) (* (* (* 2.0 v1) v3) v6)) (+ 5.0 (* (* (* 2.0 v1) v3) v6)))) (<= (* (+ (- 1.0) (* (* (* 2.0 v1) v3) v6)) (+ 1.0 (* 5.0 (* (* (* 2.0 v1) v3) v6)))) (* (* v26 (* (* (* 2.0 v1) v3) v6)) (+ 4.0 (* 2.0 (* (* (* 2.0 v1) v3) v6)))))))
(define-fun t89 () Real (+ (* v26 (+ 1.0 (+ (* 1.0 (* (* (* 2.0 v1) v3) v6) (* (* (* 2.0 v1) v3) v6)) (* 4.0 (* (* (* 2.0 v1) v3) v6))))) (* (- 1.0) (* 3.0 (+ (- 1.0) (* 1.0 (* (* (* 2.0 v1) v3) v6) (* (* (* 2.0 v1) v3) v6)))))))
(define-fun t96 () Bool (and (and (and t74 (<= (* (* 1.0 v26 v26) (* (* (* 2.0 v1) v3) v6)) (* 1.0 (+ (- 1.0) (* (* (* 2.0 v1) v3) v6)) (+ (- 1.0) (* (* (* 2.0 v1) v3) v6))))) (or (not (<= 0.0 v26)) (<= 0.0 t89))) (or (not (<= v26 0.0)) (<= t89 0.0))))
(assert (and (and (and (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (<= 1.0 v9)) (<= 1.0 v12)) (<= 1.0 v15)) (<= 1.0 v18)) (and (not (<= (/ 69.0 100.0) v26)) (< 0.0 (* (* (* 2.0 v1) v3) v6)))))
; True facts about the terms that the other variables stand for:
(assert t45)
(assert (or (not (< 0.0 (* (* (* 2.0 v1) v3) v6))) t57))
(assert (or (not (< 0.0 (* (* (* 2.0 v1) v3) v6))) t96))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 2 cannot fail.
(declare-const v1 Real) ; d
(declare-const v3 Real) ; horizon
(declare-const v6 Real) ; episodes
(declare-const v9 Real) ; rarity
(declare-const v12 Real) ; ratio
(declare-const v15 Real) ; x
(declare-const v18 Real) ; weight_bound
(declare-const v24 Real) ; log(((1 + episodes) * rarity))
(define-fun t56 () Bool (or (not (< 0.0 (* (+ 1.0 v6) v9))) (or (and (< v24 (+ (- 1.0) (* (+ 1.0 v6) v9))) (< (+ (- 1.0) (* (+ 1.0 v6) v9)) (* v24 (* (+ 1.0 v6) v9)))) (and (and (= (+ (- 1.0) (* (+ 1.0 v6) v9)) 0.0) (<= 0.0 v24)) (<= v24 0.0)))))
(define-fun t73 () Bool (and (<= (* v24 (+ 2.0 (* 4.0 (* (+ 1.0 v6) v9)))) (* (+ (- 1.0) (* (+ 1.0 v6) v9)) (+ 5.0 (* (+ 1.0 v6) v9)))) (<= (* (+ (- 1.0) (* (+ 1.0 v6) v9)) (+ 1.0 (* 5.0 (* (+ 1.0 v6) v9)))) (* (* v24 (* (+ 1.0 v6) v9)) (+ 4.0 (* 2.0 (* (+ 1.0 v6) v9)))))))
(define-fun t90 () Bool (or (not (<= 0.0 v24)) (<= 0.0 (+ (* v24 (+ 1.0 (+ (* 1.0 (* (+ 1.0 v6) v9) (* (+ 1.0 v6) v9)) (* 4.0 (* (+ 1.0 v6) v9))))) (* (- 1.0) (* 3.0 (+ (- 1.0) (* 1.0 (* (+ 1.0 v6) v9) (* (+ 1.0 v6) v9)))))))))
(define-fun t94 () Bool (or (not (<= v24 0.0)) (<= (+ (* v24 (+ 1.0 (+ (* 1.0 (* (+ 1.0 v6) v9) (* (+ 1.0 v6) v9)) (* 4.0 (* (+ 1.0 v6) v9))))) (* (- 1.0) (* 3.0 (+ (- 1.0) (* 1.0 (* (+ 1.0 v6) v9) (* (+ 1.0 v6) v9)))))) 0.0)))
(assert (and (and (and (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (<= 1.0 v9)) (<= 1.0 v12)) (<= 1.0 v15)) (<= 1.0 v18)) (and (not (<= (/ 69.0 100.0) v24)) (< 0.0 (* (+ 1.0 v6) v9)))))
; True facts about the terms that the other variables stand for:
(assert (or (not (< 0.0 (* (+ 1.0 v6) v9))) (or (or (and (< 0.0 v24) (< 1.0 (* (+ 1.0 v6) v9))) (and (< v24 0.0) (< (* (+ 1.0 v6) v9) 1.0))) (and (= v24 0.0) (= (* (+ 1.0 v6) v9) 1.0)))))
(assert t56)
(assert (or (not (< 0.0 (* (+ 1.0 v6) v9))) (and (and (and t73 (<= (* (* 1.0 v24 v24) (* (+ 1.0 v6) v9)) (* 1.0 (+ (- 1.0) (* (+ 1.0 v6) v9)) (+ (- 1.0) (* (+ 1.0 v6) v9))))) t90) t94)))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 3 cannot fail.
(declare-const v1 Real) ; d
(declare-const v3 Real) ; horizon
(declare-const v6 Real) ; episodes
(declare-const v9 Real) ; rarity
(declare-const v12 Real) ; ratio
(declare-const v15 Real) ; x
(declare-const v18 Real) ; weight_bound
(declare-const v26 Real) ; log((((2 * d) * horizon) * episodes))
(declare-const v30 Real) ; log(((1 + episodes) * rarity))
(declare-const v45 Real) ; (horizon / ratio)
(declare-const v47 Real) ; (((((512 * ...) * d^2) * horizon^4) * (log(...) + log(...))^3) / (horizon / ratio)^2)
(define-fun t60 () Bool (or (and (< 0.0 (* (* (* 2.0 v1) v3) v6)) (< 0.0 (* (+ 1.0 v6) v9))) (or (and (< 0.0 (* (* (* 2.0 v1) v3) v6)) (not (<= (/ 69.0 100.0) v26))) (and (< 0.0 (* (+ 1.0 v6) v9)) (not (<= (/ 69.0 100.0) v30))))))
(define-fun t68 () Bool (and (and (and (and (<= (/ 69.0 100.0) v26) (<= (/ 69.0 100.0) v30)) (not (<= (* (/ 17664.0 25.0) v12) v47))) t60) (and (and (and (< 0.0 (* (* (* 2.0 v1) v3) v6)) (< 0.0 (* (+ 1.0 v6) v9))) (not (= v12 0.0))) (not (= (* 1.0 v45 v45) 0.0)))))
(define-fun t82 () Bool (or (not (< 0.0 (* (* (* 2.0 v1) v3) v6))) (or (or (and (< 0.0 v26) (< 1.0 (* (* (* 2.0 v1) v3) v6))) (and (< v26 0.0) (< (* (* (* 2.0 v1) v3) v6) 1.0))) (and (= v26 0.0) (= (* (* (* 2.0 v1) v3) v6) 1.0)))))
(define-fun t110 () Bool (or (or (and (< 0.0 (+ v26 (* (- 1.0) v30))) (< (* (+ 1.0 v6) v9) (* (* (* 2.0 v1) v3) v6))) (and (< (+ v26 (* (- 1.0) v30)) 0.0) (< (* (* (* 2.0 v1) v3) v6) (* (+ 1.0 v6) v9)))) (and (= (+ v26 (* (- 1.0) v30)) 0.0) (= (* (* (* 2.0 v1) v3) v6) (* (+ 1.0 v6) v9)))))
(define-fun t122 () Bool (or (and (< v26 (+ (- 1.0) (* (* (* 2.0 v1) v3) v6))) (< (+ (- 1.0) (* (* (* 2.0 v1) v3) v6)) (* v26 (* (* (* 2.0 v1) v3) v6)))) (and (and (= (+ (- 1.0) (* (* (* 2.0 v1) v3) v6)) 0.0) (<= 0.0 v26)) (<= v26 0.0))))
(define-fun t135 () Bool (or (not (< 0.0 (* (+ 1.0 v6) v9))) (or (and (< v30 (+ (- 1.0) (* (+ 1.0 v6) v9))) (< (+ (- 1.0) (* (+ 1.0 v6) v9)) (* v30 (* (+ 1.0 v6) v9)))) (and (and (= (+ (- 1.0) (* (+ 1.0 v6) v9)) 0.0) (<= 0.0 v30)) (<= v30 0.0)))))
(assert (and (and (and (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (<= 1.0 v9)) (<= 1.0 v12)) (<= 1.0 v15)) (<= 1.0 v18)) t68))
; True facts about the terms that the other variables stand for:
(assert t82)
(assert (or (not (< 0.0 (* (+ 1.0 v6) v9))) (or (or (and (< 0.0 v30) (< 1.0 (* (+ 1.0 v6) v9))) (and (< v30 0.0) (< (* (+ 1.0 v6) v9) 1.0))) (and (= v30 0.0) (= (* (+ 1.0 v6) v9) 1.0)))))
(assert (or (not (and (< 0.0 (* (* (* 2.0 v1) v3) v6)) (< 0.0 (* (+ 1.0 v6) v9)))) t110))
(assert (or (not (< 0.0 (* (* (* 2.0 v1) v3) v6))) t122))
(assert t135)
(assert (or (not (not (= v12 0.0))) (= (* v45 v12) v3)))
(assert (or (not (not (= (* 1.0 v45 v45) 0.0))) (= (* v47 (* 1.0 v45 v45)) (* (* (* (* 512.0 (* 1.0 v18 v18)) (* 1.0 v1 v1)) (* 1.0 v3 v3 v3 v3)) (* 1.0 (+ v26 v30) (+ v26 v30) (+ v26 v30))))))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 4 cannot fail.
(declare-const v1 Real) ; d
(declare-const v3 Real) ; horizon
(declare-const v6 Real) ; episodes
(declare-const v9 Real) ; rarity
(declare-const v12 Real) ; ratio
(declare-const v15 Real) ; x
(declare-const v18 Real) ; weight_bound
(declare-const v28 Real) ; (horizon / ratio)
(declare-const v30 Real) ; log(x)
(define-fun t46 () Bool (and (and (and (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (<= 1.0 v9)) (<= 1.0 v12)) (<= 1.0 v15)) (<= 1.0 v18)) (and (and (<= (* (/ 17664.0 25.0) v12) v15) (not (<= (+ 2.0 (* (* 4.0 (* 2.0 v3)) (* (* v28 v15) v30))) (* (* (/ 4097.0 512.0) v3) (* (* v28 v15) v30))))) (and (not (= v12 0.0)) (< 0.0 v15)))))
(define-fun t92 () Bool (and (and (<= (* v30 (+ 2.0 (* 4.0 v15))) (* (+ (- 1.0) v15) (+ 5.0 v15))) (<= (* (+ (- 1.0) v15) (+ 1.0 (* 5.0 v15))) (* (* v30 v15) (+ 4.0 (* 2.0 v15))))) (<= (* (* 1.0 v30 v30) v15) (* 1.0 (+ (- 1.0) v15) (+ (- 1.0) v15)))))
(define-fun t109 () Bool (and (and t92 (or (not (<= 0.0 v30)) (<= 0.0 (+ (* v30 (+ 1.0 (+ (* 1.0 v15 v15) (* 4.0 v15)))) (* (- 1.0) (* 3.0 (+ (- 1.0) (* 1.0 v15 v15)))))))) (or (not (<= v30 0.0)) (<= (+ (* v30 (+ 1.0 (+ (* 1.0 v15 v15) (* 4.0 v15)))) (* (- 1.0) (* 3.0 (+ (- 1.0) (* 1.0 v15 v15))))) 0.0))))
(assert t46)
; True facts about the terms that the other variables stand for:
(assert (or (not (< 0.0 v15)) (or (or (and (< 0.0 v30) (< 1.0 v15)) (and (< v30 0.0) (< v15 1.0))) (and (= v30 0.0) (= v15 1.0)))))
(assert (or (not (< 0.0 v15)) (or (and (< v30 (+ (- 1.0) v15)) (< (+ (- 1.0) v15) (* v30 v15))) (and (and (= (+ (- 1.0) v15) 0.0) (<= 0.0 v30)) (<= v30 0.0)))))
(assert (or (not (< 0.0 v15)) t109))
(assert (or (not (not (= v12 0.0))) (= (* v28 v12) v3)))
(check-sat-using (using-params qfnra-nlsat))

; Written by linrl: 396a1a8a18128fbd
