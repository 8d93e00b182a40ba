; Each obligation is proved by the answer unsat. To check them all: z3 FILE

; No root, log, quotient or power leaves its domain.
(declare-const v1 Real) ; d
(declare-const v3 Real) ; horizon
(declare-const v6 Real) ; episodes
(declare-const v9 Real) ; rarity
(declare-const v12 Real) ; ratio
(declare-const v15 Real) ; x
(declare-const v29 Real) ; log((((2 * d) * horizon) * episodes))
(declare-const v33 Real) ; log(((1 + episodes) * rarity))
(define-fun t38 () Bool (or (and (< 0.0 (* (* (* 2.0 v1) v3) v6)) (< 0.0 (* (+ 1.0 v6) v9))) (or (and (< 0.0 (* (* (* 2.0 v1) v3) v6)) (not (<= (/ 69.0 100.0) v29))) (and (< 0.0 (* (+ 1.0 v6) v9)) (not (<= (/ 69.0 100.0) v33))))))
(declare-const v44 Real) ; (horizon / ratio)
(define-fun t51 () Bool (and (and (< 0.0 (* (* (* 2.0 v1) v3) v6)) (< 0.0 (* (+ 1.0 v6) v9))) (and t38 (or (not (and (<= (/ 69.0 100.0) v29) (<= (/ 69.0 100.0) v33))) (and (and (and (< 0.0 (* (* (* 2.0 v1) v3) v6)) (< 0.0 (* (+ 1.0 v6) v9))) (not (= v12 0.0))) (not (= (* 1.0 v44 v44) 0.0)))))))
(define-fun t74 () Bool (or (not (< 0.0 (* (* (* 2.0 v1) v3) v6))) (or (or (and (< 0.0 v29) (< 1.0 (* (* (* 2.0 v1) v3) v6))) (and (< v29 0.0) (< (* (* (* 2.0 v1) v3) v6) 1.0))) (and (= v29 0.0) (= (* (* (* 2.0 v1) v3) v6) 1.0)))))
(define-fun t102 () Bool (or (or (and (< 0.0 (+ v29 (* (- 1.0) v33))) (< (* (+ 1.0 v6) v9) (* (* (* 2.0 v1) v3) v6))) (and (< (+ v29 (* (- 1.0) v33)) 0.0) (< (* (* (* 2.0 v1) v3) v6) (* (+ 1.0 v6) v9)))) (and (= (+ v29 (* (- 1.0) v33)) 0.0) (= (* (* (* 2.0 v1) v3) v6) (* (+ 1.0 v6) v9)))))
(define-fun t114 () Bool (or (and (< v29 (+ (- 1.0) (* (* (* 2.0 v1) v3) v6))) (< (+ (- 1.0) (* (* (* 2.0 v1) v3) v6)) (* v29 (* (* (* 2.0 v1) v3) v6)))) (and (and (= (+ (- 1.0) (* (* (* 2.0 v1) v3) v6)) 0.0) (<= 0.0 v29)) (<= v29 0.0))))
(define-fun t127 () Bool (or (not (< 0.0 (* (+ 1.0 v6) v9))) (or (and (< v33 (+ (- 1.0) (* (+ 1.0 v6) v9))) (< (+ (- 1.0) (* (+ 1.0 v6) v9)) (* v33 (* (+ 1.0 v6) v9)))) (and (and (= (+ (- 1.0) (* (+ 1.0 v6) v9)) 0.0) (<= 0.0 v33)) (<= v33 0.0)))))
(assert (and (and (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (<= 1.0 v9)) (<= 1.0 v12)) (<= 1.0 v15)) (not (and t51 (or (not (<= (* 82800.0 v12) v15)) (and (not (= v12 0.0)) (< 0.0 v15)))))))
; True facts about the terms that the other variables stand for:
(assert t74)
(assert (or (not (< 0.0 (* (+ 1.0 v6) v9))) (or (or (and (< 0.0 v33) (< 1.0 (* (+ 1.0 v6) v9))) (and (< v33 0.0) (< (* (+ 1.0 v6) v9) 1.0))) (and (= v33 0.0) (= (* (+ 1.0 v6) v9) 1.0)))))
(assert (or (not (and (< 0.0 (* (* (* 2.0 v1) v3) v6)) (< 0.0 (* (+ 1.0 v6) v9)))) t102))
(assert (or (not (< 0.0 (* (* (* 2.0 v1) v3) v6))) t114))
(assert t127)
(assert (or (not (not (= v12 0.0))) (= (* v44 v12) v3)))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 1 cannot fail.
(declare-const v1 Real) ; d
(declare-const v3 Real) ; horizon
(declare-const v6 Real) ; episodes
(declare-const v9 Real) ; rarity
(declare-const v12 Real) ; ratio
(declare-const v15 Real) ; x
(declare-const v23 Real) ; log((((2 * d) * horizon) * episodes))
(define-fun t42 () Bool (or (not (< 0.0 (* (* (* 2.0 v1) v3) v6))) (or (or (and (< 0.0 v23) (< 1.0 (* (* (* 2.0 v1) v3) v6))) (and (< v23 0.0) (< (* (* (* 2.0 v1) v3) v6) 1.0))) (and (= v23 0.0) (= (* (* (* 2.0 v1) v3) v6) 1.0)))))
(define-fun t54 () Bool (or (and (< v23 (+ (- 1.0) (* (* (* 2.0 v1) v3) v6))) (< (+ (- 1.0) (* (* (* 2.0 v1) v3) v6)) (* v23 (* (* (* 2.0 v1) v3) v6)))) (and (and (= (+ (- 1.0) (* (* (* 2.0 v1) v3) v6)) 0.0) (<= 0.0 v23)) (<= v23 0.0))))
(define-fun t71 () Bool (and (<= (* v23 (+ 2.0 (* 4.0 (* (* (* 2.0 v1) v3) v6)))) (* (+ (- 1.0) (* (* (* 2.0 v1) v3) v6)) (+ 5.0 (* (* (* 2.0 v1) v3) v6)))) (<= (* (+ (- 1.0) (* (* (* 2.0 v1) v3) v6)) (+ 1.0 (* 5.0 (* (* (* 2.0 v1) v3) v6)))) (* (* v23 (* (* (* 2.0 v1) v3) v6)) (+ 4.0 (* 2.0 (* (* (* 2.0 v1) v3) v6)))))))
(define-fun t86 () Real (+ (* v23 (+ 1.0 (+ (* 1.0 (* (* (* 2.0 v1) v3) v6) (* (* (* 2.0 v1) v3) v6)) (* 4.0 (* (* (* 2.0 v1) v3) v6))))) (* (- 1.0) (* 3.0 (+ (- 1.0) (* 1.0 (* (* (* 2.0 v1) v3) v6) (* (* (* 2.0 v1) v3) v6)))))))
(define-fun t93 () Bool (and (and (and t71 (<= (* (* 1.0 v23 v23) (* (* (* 2.0 v1) v3) v6)) (* 1.0 (+ (- 1.0) (* (* (* 2.0 v1) v3) v6)) (+ (- 1.0) (* (* (* 2.0 v1) v3) v6))))) (or (not (<= 0.0 v23)) (<= 0.0 t86))) (or (not (<= v23 0.0)) (<= t86 0.0))))
(assert (and (and (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (<= 1.0 v9)) (<= 1.0 v12)) (<= 1.0 v15)) (and (not (<= (/ 69.0 100.0) v23)) (< 0.0 (* (* (* 2.0 v1) v3) v6)))))
; True facts about the terms that the other variables stand for:
(assert t42)
(assert (or (not (< 0.0 (* (* (* 2.0 v1) v3) v6))) t54))
(assert (or (not (< 0.0 (* (* (* 2.0 v1) v3) v6))) t93))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 2 cannot fail.
(declare-const v1 Real) ; d
(declare-const v3 Real) ; horizon
(declare-const v6 Real) ; episodes
(declare-const v9 Real) ; rarity
(declare-const v12 Real) ; ratio
(declare-const v15 Real) ; x
(declare-const v21 Real) ; log(((1 + episodes) * rarity))
(define-fun t53 () Bool (or (not (< 0.0 (* (+ 1.0 v6) v9))) (or (and (< v21 (+ (- 1.0) (* (+ 1.0 v6) v9))) (< (+ (- 1.0) (* (+ 1.0 v6) v9)) (* v21 (* (+ 1.0 v6) v9)))) (and (and (= (+ (- 1.0) (* (+ 1.0 v6) v9)) 0.0) (<= 0.0 v21)) (<= v21 0.0)))))
(define-fun t70 () Bool (and (<= (* v21 (+ 2.0 (* 4.0 (* (+ 1.0 v6) v9)))) (* (+ (- 1.0) (* (+ 1.0 v6) v9)) (+ 5.0 (* (+ 1.0 v6) v9)))) (<= (* (+ (- 1.0) (* (+ 1.0 v6) v9)) (+ 1.0 (* 5.0 (* (+ 1.0 v6) v9)))) (* (* v21 (* (+ 1.0 v6) v9)) (+ 4.0 (* 2.0 (* (+ 1.0 v6) v9)))))))
(define-fun t87 () Bool (or (not (<= 0.0 v21)) (<= 0.0 (+ (* v21 (+ 1.0 (+ (* 1.0 (* (+ 1.0 v6) v9) (* (+ 1.0 v6) v9)) (* 4.0 (* (+ 1.0 v6) v9))))) (* (- 1.0) (* 3.0 (+ (- 1.0) (* 1.0 (* (+ 1.0 v6) v9) (* (+ 1.0 v6) v9)))))))))
(define-fun t91 () Bool (or (not (<= v21 0.0)) (<= (+ (* v21 (+ 1.0 (+ (* 1.0 (* (+ 1.0 v6) v9) (* (+ 1.0 v6) v9)) (* 4.0 (* (+ 1.0 v6) v9))))) (* (- 1.0) (* 3.0 (+ (- 1.0) (* 1.0 (* (+ 1.0 v6) v9) (* (+ 1.0 v6) v9)))))) 0.0)))
(assert (and (and (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (<= 1.0 v9)) (<= 1.0 v12)) (<= 1.0 v15)) (and (not (<= (/ 69.0 100.0) v21)) (< 0.0 (* (+ 1.0 v6) v9)))))
; True facts about the terms that the other variables stand for:
(assert (or (not (< 0.0 (* (+ 1.0 v6) v9))) (or (or (and (< 0.0 v21) (< 1.0 (* (+ 1.0 v6) v9))) (and (< v21 0.0) (< (* (+ 1.0 v6) v9) 1.0))) (and (= v21 0.0) (= (* (+ 1.0 v6) v9) 1.0)))))
(assert t53)
(assert (or (not (< 0.0 (* (+ 1.0 v6) v9))) (and (and (and t70 (<= (* (* 1.0 v21 v21) (* (+ 1.0 v6) v9)) (* 1.0 (+ (- 1.0) (* (+ 1.0 v6) v9)) (+ (- 1.0) (* (+ 1.0 v6) v9))))) t87) t91)))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 3 cannot fail.
(declare-const v1 Real) ; d
(declare-const v3 Real) ; horizon
(declare-const v6 Real) ; episodes
(declare-const v9 Real) ; rarity
(declare-const v12 Real) ; ratio
(declare-const v15 Real) ; x
(declare-const v23 Real) ; log((((2 * d) * horizon) * episodes))
(declare-const v27 Real) ; log(((1 + episodes) * rarity))
(declare-const v39 Real) ; (horizon / ratio)
(declare-const v41 Real) ; ((((60000 * d^3) * horizon^4) * (log((... * episodes)) + log((... * rarity)))) / (horizon / ratio)^2)
(define-fun t54 () Bool (or (and (< 0.0 (* (* (* 2.0 v1) v3) v6)) (< 0.0 (* (+ 1.0 v6) v9))) (or (and (< 0.0 (* (* (* 2.0 v1) v3) v6)) (not (<= (/ 69.0 100.0) v23))) (and (< 0.0 (* (+ 1.0 v6) v9)) (not (<= (/ 69.0 100.0) v27))))))
(define-fun t62 () Bool (and (and (and (and (<= (/ 69.0 100.0) v23) (<= (/ 69.0 100.0) v27)) (not (<= (* 82800.0 v12) v41))) t54) (and (and (and (< 0.0 (* (* (* 2.0 v1) v3) v6)) (< 0.0 (* (+ 1.0 v6) v9))) (not (= v12 0.0))) (not (= (* 1.0 v39 v39) 0.0)))))
(define-fun t76 () Bool (or (not (< 0.0 (* (* (* 2.0 v1) v3) v6))) (or (or (and (< 0.0 v23) (< 1.0 (* (* (* 2.0 v1) v3) v6))) (and (< v23 0.0) (< (* (* (* 2.0 v1) v3) v6) 1.0))) (and (= v23 0.0) (= (* (* (* 2.0 v1) v3) v6) 1.0)))))
(define-fun t104 () Bool (or (or (and (< 0.0 (+ v23 (* (- 1.0) v27))) (< (* (+ 1.0 v6) v9) (* (* (* 2.0 v1) v3) v6))) (and (< (+ v23 (* (- 1.0) v27)) 0.0) (< (* (* (* 2.0 v1) v3) v6) (* (+ 1.0 v6) v9)))) (and (= (+ v23 (* (- 1.0) v27)) 0.0) (= (* (* (* 2.0 v1) v3) v6) (* (+ 1.0 v6) v9)))))
(define-fun t116 () Bool (or (and (< v23 (+ (- 1.0) (* (* (* 2.0 v1) v3) v6))) (< (+ (- 1.0) (* (* (* 2.0 v1) v3) v6)) (* v23 (* (* (* 2.0 v1) v3) v6)))) (and (and (= (+ (- 1.0) (* (* (* 2.0 v1) v3) v6)) 0.0) (<= 0.0 v23)) (<= v23 0.0))))
(define-fun t129 () Bool (or (not (< 0.0 (* (+ 1.0 v6) v9))) (or (and (< v27 (+ (- 1.0) (* (+ 1.0 v6) v9))) (< (+ (- 1.0) (* (+ 1.0 v6) v9)) (* v27 (* (+ 1.0 v6) v9)))) (and (and (= (+ (- 1.0) (* (+ 1.0 v6) v9)) 0.0) (<= 0.0 v27)) (<= v27 0.0)))))
(assert (and (and (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (<= 1.0 v9)) (<= 1.0 v12)) (<= 1.0 v15)) t62))
; True facts about the terms that the other variables stand for:
(assert t76)
(assert (or (not (< 0.0 (* (+ 1.0 v6) v9))) (or (or (and (< 0.0 v27) (< 1.0 (* (+ 1.0 v6) v9))) (and (< v27 0.0) (< (* (+ 1.0 v6) v9) 1.0))) (and (= v27 0.0) (= (* (+ 1.0 v6) v9) 1.0)))))
(assert (or (not (and (< 0.0 (* (* (* 2.0 v1) v3) v6)) (< 0.0 (* (+ 1.0 v6) v9)))) t104))
(assert (or (not (< 0.0 (* (* (* 2.0 v1) v3) v6))) t116))
(assert t129)
(assert (or (not (not (= v12 0.0))) (= (* v39 v12) v3)))
(assert (or (not (not (= (* 1.0 v39 v39) 0.0))) (= (* v41 (* 1.0 v39 v39)) (* (* (* 60000.0 (* 1.0 v1 v1 v1)) (* 1.0 v3 v3 v3 v3)) (+ v23 v27)))))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 4 cannot fail.
(declare-const v1 Real) ; d
(declare-const v3 Real) ; horizon
(declare-const v6 Real) ; episodes
(declare-const v9 Real) ; rarity
(declare-const v12 Real) ; ratio
(declare-const v15 Real) ; x
(declare-const v25 Real) ; (horizon / ratio)
(declare-const v27 Real) ; log(x)
(define-fun t43 () Bool (and (and (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (<= 1.0 v9)) (<= 1.0 v12)) (<= 1.0 v15)) (and (and (<= (* 82800.0 v12) v15) (not (<= (+ 2.0 (* (* 4.0 (* 2.0 v3)) (* (* v25 v15) v27))) (* (* 9.0 v3) (* (* v25 v15) v27))))) (and (not (= v12 0.0)) (< 0.0 v15)))))
(assert t43)
; True facts about the terms that the other variables stand for:
(assert (or (not (< 0.0 v15)) (or (or (and (< 0.0 v27) (< 1.0 v15)) (and (< v27 0.0) (< v15 1.0))) (and (= v27 0.0) (= v15 1.0)))))
(assert (or (not (< 0.0 v15)) (or (and (< v27 (+ (- 1.0) v15)) (< (+ (- 1.0) v15) (* v27 v15))) (and (and (= (+ (- 1.0) v15) 0.0) (<= 0.0 v27)) (<= v27 0.0)))))
(assert (or (not (not (= v12 0.0))) (= (* v25 v12) v3)))
(check-sat-using (using-params qfnra-nlsat))

; Written by linrl: 822e3c6c9b219424
