; Each obligation is proved by the answer unsat. To check them all: z3 FILE

; No root, log, quotient or power leaves its domain.
(declare-const v1 Real) ; d
(declare-const v3 Real) ; horizon
(declare-const v6 Real) ; episodes
(declare-const v9 Real) ; rarity
(declare-const v12 Real) ; ratio
(declare-const v15 Real) ; x
(declare-const v18 Real) ; weight_bound
(declare-const v22 Real) ; count
(declare-const v25 Real) ; log_0
(declare-const v28 Real) ; log_1
(declare-const v31 Real) ; log_2
(declare-const v34 Real) ; log_3
(define-fun t36 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (<= 1.0 v9)) (<= 1.0 v12)) (<= 1.0 v15)) (<= 1.0 v18)) (<= 0.0 v22)) (<= 0.0 v25)) (<= 0.0 v28)) (<= 0.0 v31)) (<= 0.0 v34)))
(define-fun t57 () Bool (and (and (and (and (< 0.0 (* (* (* 2.0 v1) v3) v6)) (< 0.0 (* (+ 1.0 v6) v9))) (< 0.0 (+ 1.0 (* v3 v6)))) (and (and (< 0.0 (* (+ 1.0 v6) v3)) (< 0.0 (+ 1.0 v6))) (< 0.0 (* (+ 1.0 v6) v9)))) (and (< 0.0 (+ 1.0 (* v3 v6))) (< 0.0 (* (* (* 2.0 v1) v3) v6)))))
(define-fun t76 () Bool (and (and t57 (and (and (and (< 0.0 (* (+ 1.0 v6) v3)) (< 0.0 (+ 1.0 v6))) (< 0.0 (* (+ 1.0 v6) v9))) (and (< 0.0 (* (* (* 2.0 v1) v3) v6)) (< 0.0 (* (+ 1.0 v6) v9))))) (or (not (and (and (and (and (and (<= (/ 69.0 100.0) v25) (<= (/ 69.0 100.0) v28)) (<= 0.0 v31)) (<= 0.0 v34)) (<= v31 v25)) (<= v34 (+ v25 (* 2.0 v28))))) (not (= v12 0.0)))))
(define-fun t82 () Bool (or (not (and (and (and (and (and (<= (/ 69.0 100.0) v25) (<= (/ 69.0 100.0) v28)) (<= 0.0 v31)) (<= 0.0 v34)) (<= v31 v25)) (<= v34 (+ v25 (* 2.0 v28))))) (<= 0.0 (* (* (* 2.0 v22) (* 1.0 v3 v3 v3)) v28))))
(declare-const v89 Real) ; log((1 + count))
(define-fun t95 () Bool (or (not (and (and (and (and (and (<= (/ 69.0 100.0) v25) (<= (/ 69.0 100.0) v28)) (<= 0.0 v31)) (<= 0.0 v34)) (<= v31 v25)) (<= v34 (+ v25 (* 2.0 v28))))) (and (and (<= 0.0 (* v1 v31)) (and (< 0.0 (+ 1.0 v22)) (<= 0.0 (* (* (* 2.0 v22) v1) v89)))) (< 0.0 (+ 1.0 v22)))))
(declare-const v98 Real) ; term_0
(declare-const v104 Real) ; term_1
(define-fun t118 () Bool (and (or (< 0.0 (+ 1.0 v22)) (or (not (<= (* 512.0 (* 1.0 v98 v98)) (* (* 2.0 v22) v15))) (and (< 0.0 (+ 1.0 v22)) (not (<= (* 512.0 (* 1.0 v104 v104)) (* (* (* 152.0 v22) v15) v89)))))) (not (and (<= (* 512.0 (* 1.0 v98 v98)) (* (* 2.0 v22) v15)) (<= (* 512.0 (* 1.0 v104 v104)) (* (* (* 152.0 v22) v15) v89))))))
(define-fun t128 () Bool (or (or (< 0.0 (+ 1.0 v22)) (or (not (<= (* 512.0 (* 1.0 v98 v98)) (* (* 2.0 v22) v15))) (and (< 0.0 (+ 1.0 v22)) (not (<= (* 512.0 (* 1.0 v104 v104)) (* (* (* 152.0 v22) v15) v89)))))) (or t118 (not (<= (* 1.0 v22 v22) (+ (* 601.0 (* 1.0 v98 v98)) (* (/ 601.0 600.0) (* 1.0 v104 v104))))))))
(define-fun t129 () Bool (and (and (<= (* 512.0 (* 1.0 v98 v98)) (* (* 2.0 v22) v15)) (<= (* 512.0 (* 1.0 v104 v104)) (* (* (* 152.0 v22) v15) v89))) (<= (* 1.0 v22 v22) (+ (* 601.0 (* 1.0 v98 v98)) (* (/ 601.0 600.0) (* 1.0 v104 v104))))))
(define-fun t153 () Bool (and (or (< 0.0 (+ 1.0 v22)) (or (not (<= (/ 17664.0 25.0) v15)) (and (< 0.0 (+ 1.0 v22)) (not (<= v22 (* (/ 1.0 512.0) (* v15 (+ 1202.0 (* (/ 11419.0 75.0) v89))))))))) (or (not (and (<= (/ 17664.0 25.0) v15) (<= v22 (* (/ 1.0 512.0) (* v15 (+ 1202.0 (* (/ 11419.0 75.0) v89))))))) (< 0.0 v15))))
(assert (and t36 (not (and (and (and (and t76 t82) t95) (and t128 (or (not t129) (< 0.0 (+ 1.0 v22))))) t153))))
; True facts about the terms that the other variables stand for:
(assert (or (not (< 0.0 (+ 1.0 v22))) (or (or (and (< 0.0 v89) (< 1.0 (+ 1.0 v22))) (and (< v89 0.0) (< (+ 1.0 v22) 1.0))) (and (= v89 0.0) (= (+ 1.0 v22) 1.0)))))
(assert (or (not (< 0.0 (+ 1.0 v22))) (or (and (< v89 (+ (- 1.0) (+ 1.0 v22))) (< (+ (- 1.0) (+ 1.0 v22)) (* v89 (+ 1.0 v22)))) (and (and (= (+ (- 1.0) (+ 1.0 v22)) 0.0) (<= 0.0 v89)) (<= v89 0.0)))))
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
(declare-const v22 Real) ; count
(declare-const v25 Real) ; log_0
(declare-const v28 Real) ; log_1
(declare-const v31 Real) ; log_2
(declare-const v34 Real) ; log_3
(define-fun t36 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (<= 1.0 v9)) (<= 1.0 v12)) (<= 1.0 v15)) (<= 1.0 v18)) (<= 0.0 v22)) (<= 0.0 v25)) (<= 0.0 v28)) (<= 0.0 v31)) (<= 0.0 v34)))
(declare-const v42 Real) ; log((((2 * d) * horizon) * episodes))
(define-fun t60 () Bool (or (not (< 0.0 (* (* (* 2.0 v1) v3) v6))) (or (or (and (< 0.0 v42) (< 1.0 (* (* (* 2.0 v1) v3) v6))) (and (< v42 0.0) (< (* (* (* 2.0 v1) v3) v6) 1.0))) (and (= v42 0.0) (= (* (* (* 2.0 v1) v3) v6) 1.0)))))
(define-fun t72 () Bool (or (and (< v42 (+ (- 1.0) (* (* (* 2.0 v1) v3) v6))) (< (+ (- 1.0) (* (* (* 2.0 v1) v3) v6)) (* v42 (* (* (* 2.0 v1) v3) v6)))) (and (and (= (+ (- 1.0) (* (* (* 2.0 v1) v3) v6)) 0.0) (<= 0.0 v42)) (<= v42 0.0))))
(define-fun t89 () Bool (and (<= (* v42 (+ 2.0 (* 4.0 (* (* (* 2.0 v1) v3) v6)))) (* (+ (- 1.0) (* (* (* 2.0 v1) v3) v6)) (+ 5.0 (* (* (* 2.0 v1) v3) v6)))) (<= (* (+ (- 1.0) (* (* (* 2.0 v1) v3) v6)) (+ 1.0 (* 5.0 (* (* (* 2.0 v1) v3) v6)))) (* (* v42 (* (* (* 2.0 v1) v3) v6)) (+ 4.0 (* 2.0 (* (* (* 2.0 v1) v3) v6)))))))
(define-fun t104 () Real (+ (* v42 (+ 1.0 (+ (* 1.0 (* (* (* 2.0 v1) v3) v6) (* (* (* 2.0 v1) v3) v6)) (* 4.0 (* (* (* 2.0 v1) v3) v6))))) (* (- 1.0) (* 3.0 (+ (- 1.0) (* 1.0 (* (* (* 2.0 v1) v3) v6) (* (* (* 2.0 v1) v3) v6)))))))
(define-fun t111 () Bool (and (and (and t89 (<= (* (* 1.0 v42 v42) (* (* (* 2.0 v1) v3) v6)) (* 1.0 (+ (- 1.0) (* (* (* 2.0 v1) v3) v6)) (+ (- 1.0) (* (* (* 2.0 v1) v3) v6))))) (or (not (<= 0.0 v42)) (<= 0.0 t104))) (or (not (<= v42 0.0)) (<= t104 0.0))))
(assert (and t36 (and (not (<= (/ 69.0 100.0) v42)) (< 0.0 (* (* (* 2.0 v1) v3) v6)))))
; True facts about the terms that the other variables stand for:
(assert t60)
(assert (or (not (< 0.0 (* (* (* 2.0 v1) v3) v6))) t72))
(assert (or (not (< 0.0 (* (* (* 2.0 v1) v3) v6))) t111))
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
(declare-const v22 Real) ; count
(declare-const v25 Real) ; log_0
(declare-const v28 Real) ; log_1
(declare-const v31 Real) ; log_2
(declare-const v34 Real) ; log_3
(define-fun t36 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (<= 1.0 v9)) (<= 1.0 v12)) (<= 1.0 v15)) (<= 1.0 v18)) (<= 0.0 v22)) (<= 0.0 v25)) (<= 0.0 v28)) (<= 0.0 v31)) (<= 0.0 v34)))
(declare-const v40 Real) ; log(((1 + episodes) * rarity))
(define-fun t71 () Bool (or (not (< 0.0 (* (+ 1.0 v6) v9))) (or (and (< v40 (+ (- 1.0) (* (+ 1.0 v6) v9))) (< (+ (- 1.0) (* (+ 1.0 v6) v9)) (* v40 (* (+ 1.0 v6) v9)))) (and (and (= (+ (- 1.0) (* (+ 1.0 v6) v9)) 0.0) (<= 0.0 v40)) (<= v40 0.0)))))
(define-fun t88 () Bool (and (<= (* v40 (+ 2.0 (* 4.0 (* (+ 1.0 v6) v9)))) (* (+ (- 1.0) (* (+ 1.0 v6) v9)) (+ 5.0 (* (+ 1.0 v6) v9)))) (<= (* (+ (- 1.0) (* (+ 1.0 v6) v9)) (+ 1.0 (* 5.0 (* (+ 1.0 v6) v9)))) (* (* v40 (* (+ 1.0 v6) v9)) (+ 4.0 (* 2.0 (* (+ 1.0 v6) v9)))))))
(define-fun t105 () Bool (or (not (<= 0.0 v40)) (<= 0.0 (+ (* v40 (+ 1.0 (+ (* 1.0 (* (+ 1.0 v6) v9) (* (+ 1.0 v6) v9)) (* 4.0 (* (+ 1.0 v6) v9))))) (* (- 1.0) (* 3.0 (+ (- 1.0) (* 1.0 (* (+ 1.0 v6) v9) (* (+ 1.0 v6) v9)))))))))
(define-fun t109 () Bool (or (not (<= v40 0.0)) (<= (+ (* v40 (+ 1.0 (+ (* 1.0 (* (+ 1.0 v6) v9) (* (+ 1.0 v6) v9)) (* 4.0 (* (+ 1.0 v6) v9))))) (* (- 1.0) (* 3.0 (+ (- 1.0) (* 1.0 (* (+ 1.0 v6) v9) (* (+ 1.0 v6) v9)))))) 0.0)))
(assert (and t36 (and (not (<= (/ 69.0 100.0) v40)) (< 0.0 (* (+ 1.0 v6) v9)))))
; True facts about the terms that the other variables stand for:
(assert (or (not (< 0.0 (* (+ 1.0 v6) v9))) (or (or (and (< 0.0 v40) (< 1.0 (* (+ 1.0 v6) v9))) (and (< v40 0.0) (< (* (+ 1.0 v6) v9) 1.0))) (and (= v40 0.0) (= (* (+ 1.0 v6) v9) 1.0)))))
(assert t71)
(assert (or (not (< 0.0 (* (+ 1.0 v6) v9))) (and (and (and t88 (<= (* (* 1.0 v40 v40) (* (+ 1.0 v6) v9)) (* 1.0 (+ (- 1.0) (* (+ 1.0 v6) v9)) (+ (- 1.0) (* (+ 1.0 v6) v9))))) t105) t109)))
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
(declare-const v22 Real) ; count
(declare-const v25 Real) ; log_0
(declare-const v28 Real) ; log_1
(declare-const v31 Real) ; log_2
(declare-const v34 Real) ; log_3
(define-fun t36 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (<= 1.0 v9)) (<= 1.0 v12)) (<= 1.0 v15)) (<= 1.0 v18)) (<= 0.0 v22)) (<= 0.0 v25)) (<= 0.0 v28)) (<= 0.0 v31)) (<= 0.0 v34)))
(declare-const v39 Real) ; log((1 + (horizon * episodes)))
(define-fun t69 () Bool (or (not (< 0.0 (+ 1.0 (* v3 v6)))) (or (and (< v39 (+ (- 1.0) (+ 1.0 (* v3 v6)))) (< (+ (- 1.0) (+ 1.0 (* v3 v6))) (* v39 (+ 1.0 (* v3 v6))))) (and (and (= (+ (- 1.0) (+ 1.0 (* v3 v6))) 0.0) (<= 0.0 v39)) (<= v39 0.0)))))
(assert (and t36 (and (not (<= 0.0 v39)) (< 0.0 (+ 1.0 (* v3 v6))))))
; True facts about the terms that the other variables stand for:
(assert (or (not (< 0.0 (+ 1.0 (* v3 v6)))) (or (or (and (< 0.0 v39) (< 1.0 (+ 1.0 (* v3 v6)))) (and (< v39 0.0) (< (+ 1.0 (* v3 v6)) 1.0))) (and (= v39 0.0) (= (+ 1.0 (* v3 v6)) 1.0)))))
(assert t69)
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
(declare-const v22 Real) ; count
(declare-const v25 Real) ; log_0
(declare-const v28 Real) ; log_1
(declare-const v31 Real) ; log_2
(declare-const v34 Real) ; log_3
(define-fun t36 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (<= 1.0 v9)) (<= 1.0 v12)) (<= 1.0 v15)) (<= 1.0 v18)) (<= 0.0 v22)) (<= 0.0 v25)) (<= 0.0 v28)) (<= 0.0 v31)) (<= 0.0 v34)))
(declare-const v39 Real) ; log(((1 + episodes) * horizon))
(declare-const v40 Real) ; log((1 + episodes))
(declare-const v43 Real) ; log(((1 + episodes) * rarity))
(define-fun t107 () Bool (or (or (and (< 0.0 (+ v39 (* (- 1.0) v40))) (< (+ 1.0 v6) (* (+ 1.0 v6) v3))) (and (< (+ v39 (* (- 1.0) v40)) 0.0) (< (* (+ 1.0 v6) v3) (+ 1.0 v6)))) (and (= (+ v39 (* (- 1.0) v40)) 0.0) (= (* (+ 1.0 v6) v3) (+ 1.0 v6)))))
(define-fun t123 () Bool (or (or (and (< 0.0 (+ v39 (* (- 1.0) v43))) (< (* (+ 1.0 v6) v9) (* (+ 1.0 v6) v3))) (and (< (+ v39 (* (- 1.0) v43)) 0.0) (< (* (+ 1.0 v6) v3) (* (+ 1.0 v6) v9)))) (and (= (+ v39 (* (- 1.0) v43)) 0.0) (= (* (+ 1.0 v6) v3) (* (+ 1.0 v6) v9)))))
(define-fun t138 () Bool (or (or (and (< 0.0 (+ v40 (* (- 1.0) v43))) (< (* (+ 1.0 v6) v9) (+ 1.0 v6))) (and (< (+ v40 (* (- 1.0) v43)) 0.0) (< (+ 1.0 v6) (* (+ 1.0 v6) v9)))) (and (= (+ v40 (* (- 1.0) v43)) 0.0) (= (+ 1.0 v6) (* (+ 1.0 v6) v9)))))
(define-fun t151 () Bool (or (not (< 0.0 (* (+ 1.0 v6) v3))) (or (and (< v39 (+ (- 1.0) (* (+ 1.0 v6) v3))) (< (+ (- 1.0) (* (+ 1.0 v6) v3)) (* v39 (* (+ 1.0 v6) v3)))) (and (and (= (+ (- 1.0) (* (+ 1.0 v6) v3)) 0.0) (<= 0.0 v39)) (<= v39 0.0)))))
(define-fun t175 () Bool (or (not (< 0.0 (* (+ 1.0 v6) v9))) (or (and (< v43 (+ (- 1.0) (* (+ 1.0 v6) v9))) (< (+ (- 1.0) (* (+ 1.0 v6) v9)) (* v43 (* (+ 1.0 v6) v9)))) (and (and (= (+ (- 1.0) (* (+ 1.0 v6) v9)) 0.0) (<= 0.0 v43)) (<= v43 0.0)))))
(assert (and t36 (and (not (<= 0.0 (+ (+ v39 v40) v43))) (and (and (< 0.0 (* (+ 1.0 v6) v3)) (< 0.0 (+ 1.0 v6))) (< 0.0 (* (+ 1.0 v6) v9))))))
; True facts about the terms that the other variables stand for:
(assert (or (not (< 0.0 (* (+ 1.0 v6) v3))) (or (or (and (< 0.0 v39) (< 1.0 (* (+ 1.0 v6) v3))) (and (< v39 0.0) (< (* (+ 1.0 v6) v3) 1.0))) (and (= v39 0.0) (= (* (+ 1.0 v6) v3) 1.0)))))
(assert (or (not (< 0.0 (+ 1.0 v6))) (or (or (and (< 0.0 v40) (< 1.0 (+ 1.0 v6))) (and (< v40 0.0) (< (+ 1.0 v6) 1.0))) (and (= v40 0.0) (= (+ 1.0 v6) 1.0)))))
(assert (or (not (< 0.0 (* (+ 1.0 v6) v9))) (or (or (and (< 0.0 v43) (< 1.0 (* (+ 1.0 v6) v9))) (and (< v43 0.0) (< (* (+ 1.0 v6) v9) 1.0))) (and (= v43 0.0) (= (* (+ 1.0 v6) v9) 1.0)))))
(assert (or (not (and (< 0.0 (* (+ 1.0 v6) v3)) (< 0.0 (+ 1.0 v6)))) t107))
(assert (or (not (and (< 0.0 (* (+ 1.0 v6) v3)) (< 0.0 (* (+ 1.0 v6) v9)))) t123))
(assert (or (not (and (< 0.0 (+ 1.0 v6)) (< 0.0 (* (+ 1.0 v6) v9)))) t138))
(assert t151)
(assert (or (not (< 0.0 (+ 1.0 v6))) (or (and (< v40 (+ (- 1.0) (+ 1.0 v6))) (< (+ (- 1.0) (+ 1.0 v6)) (* v40 (+ 1.0 v6)))) (and (and (= (+ (- 1.0) (+ 1.0 v6)) 0.0) (<= 0.0 v40)) (<= v40 0.0)))))
(assert t175)
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 5 cannot fail.
(declare-const v1 Real) ; d
(declare-const v3 Real) ; horizon
(declare-const v6 Real) ; episodes
(declare-const v9 Real) ; rarity
(declare-const v12 Real) ; ratio
(declare-const v15 Real) ; x
(declare-const v18 Real) ; weight_bound
(declare-const v22 Real) ; count
(declare-const v25 Real) ; log_0
(declare-const v28 Real) ; log_1
(declare-const v31 Real) ; log_2
(declare-const v34 Real) ; log_3
(define-fun t36 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (<= 1.0 v9)) (<= 1.0 v12)) (<= 1.0 v15)) (<= 1.0 v18)) (<= 0.0 v22)) (<= 0.0 v25)) (<= 0.0 v28)) (<= 0.0 v31)) (<= 0.0 v34)))
(declare-const v39 Real) ; log((1 + (horizon * episodes)))
(declare-const v44 Real) ; log((((2 * d) * horizon) * episodes))
(define-fun t77 () Bool (or (not (< 0.0 (* (* (* 2.0 v1) v3) v6))) (or (or (and (< 0.0 v44) (< 1.0 (* (* (* 2.0 v1) v3) v6))) (and (< v44 0.0) (< (* (* (* 2.0 v1) v3) v6) 1.0))) (and (= v44 0.0) (= (* (* (* 2.0 v1) v3) v6) 1.0)))))
(define-fun t92 () Bool (or (or (and (< 0.0 (+ v39 (* (- 1.0) v44))) (< (* (* (* 2.0 v1) v3) v6) (+ 1.0 (* v3 v6)))) (and (< (+ v39 (* (- 1.0) v44)) 0.0) (< (+ 1.0 (* v3 v6)) (* (* (* 2.0 v1) v3) v6)))) (and (= (+ v39 (* (- 1.0) v44)) 0.0) (= (+ 1.0 (* v3 v6)) (* (* (* 2.0 v1) v3) v6)))))
(define-fun t105 () Bool (or (not (< 0.0 (+ 1.0 (* v3 v6)))) (or (and (< v39 (+ (- 1.0) (+ 1.0 (* v3 v6)))) (< (+ (- 1.0) (+ 1.0 (* v3 v6))) (* v39 (+ 1.0 (* v3 v6))))) (and (and (= (+ (- 1.0) (+ 1.0 (* v3 v6))) 0.0) (<= 0.0 v39)) (<= v39 0.0)))))
(define-fun t116 () Bool (or (and (< v44 (+ (- 1.0) (* (* (* 2.0 v1) v3) v6))) (< (+ (- 1.0) (* (* (* 2.0 v1) v3) v6)) (* v44 (* (* (* 2.0 v1) v3) v6)))) (and (and (= (+ (- 1.0) (* (* (* 2.0 v1) v3) v6)) 0.0) (<= 0.0 v44)) (<= v44 0.0))))
(assert (and t36 (and (not (<= v39 v44)) (and (< 0.0 (+ 1.0 (* v3 v6))) (< 0.0 (* (* (* 2.0 v1) v3) v6))))))
; True facts about the terms that the other variables stand for:
(assert (or (not (< 0.0 (+ 1.0 (* v3 v6)))) (or (or (and (< 0.0 v39) (< 1.0 (+ 1.0 (* v3 v6)))) (and (< v39 0.0) (< (+ 1.0 (* v3 v6)) 1.0))) (and (= v39 0.0) (= (+ 1.0 (* v3 v6)) 1.0)))))
(assert t77)
(assert (or (not (and (< 0.0 (+ 1.0 (* v3 v6))) (< 0.0 (* (* (* 2.0 v1) v3) v6)))) t92))
(assert t105)
(assert (or (not (< 0.0 (* (* (* 2.0 v1) v3) v6))) t116))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 6 cannot fail.
(declare-const v1 Real) ; d
(declare-const v3 Real) ; horizon
(declare-const v6 Real) ; episodes
(declare-const v9 Real) ; rarity
(declare-const v12 Real) ; ratio
(declare-const v15 Real) ; x
(declare-const v18 Real) ; weight_bound
(declare-const v22 Real) ; count
(declare-const v25 Real) ; log_0
(declare-const v28 Real) ; log_1
(declare-const v31 Real) ; log_2
(declare-const v34 Real) ; log_3
(define-fun t36 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (<= 1.0 v9)) (<= 1.0 v12)) (<= 1.0 v15)) (<= 1.0 v18)) (<= 0.0 v22)) (<= 0.0 v25)) (<= 0.0 v28)) (<= 0.0 v31)) (<= 0.0 v34)))
(declare-const v39 Real) ; log(((1 + episodes) * horizon))
(declare-const v40 Real) ; log((1 + episodes))
(declare-const v43 Real) ; log(((1 + episodes) * rarity))
(declare-const v49 Real) ; log((((2 * d) * horizon) * episodes))
(define-fun t62 () Bool (and (not (<= (+ (+ v39 v40) v43) (+ v49 (* 2.0 v43)))) (and (and (and (< 0.0 (* (+ 1.0 v6) v3)) (< 0.0 (+ 1.0 v6))) (< 0.0 (* (+ 1.0 v6) v9))) (and (< 0.0 (* (* (* 2.0 v1) v3) v6)) (< 0.0 (* (+ 1.0 v6) v9))))))
(define-fun t115 () Bool (or (not (< 0.0 (* (* (* 2.0 v1) v3) v6))) (or (or (and (< 0.0 v49) (< 1.0 (* (* (* 2.0 v1) v3) v6))) (and (< v49 0.0) (< (* (* (* 2.0 v1) v3) v6) 1.0))) (and (= v49 0.0) (= (* (* (* 2.0 v1) v3) v6) 1.0)))))
(define-fun t130 () Bool (or (or (and (< 0.0 (+ v39 (* (- 1.0) v40))) (< (+ 1.0 v6) (* (+ 1.0 v6) v3))) (and (< (+ v39 (* (- 1.0) v40)) 0.0) (< (* (+ 1.0 v6) v3) (+ 1.0 v6)))) (and (= (+ v39 (* (- 1.0) v40)) 0.0) (= (* (+ 1.0 v6) v3) (+ 1.0 v6)))))
(define-fun t146 () Bool (or (or (and (< 0.0 (+ v39 (* (- 1.0) v43))) (< (* (+ 1.0 v6) v9) (* (+ 1.0 v6) v3))) (and (< (+ v39 (* (- 1.0) v43)) 0.0) (< (* (+ 1.0 v6) v3) (* (+ 1.0 v6) v9)))) (and (= (+ v39 (* (- 1.0) v43)) 0.0) (= (* (+ 1.0 v6) v3) (* (+ 1.0 v6) v9)))))
(define-fun t162 () Bool (or (or (and (< 0.0 (+ v39 (* (- 1.0) v49))) (< (* (* (* 2.0 v1) v3) v6) (* (+ 1.0 v6) v3))) (and (< (+ v39 (* (- 1.0) v49)) 0.0) (< (* (+ 1.0 v6) v3) (* (* (* 2.0 v1) v3) v6)))) (and (= (+ v39 (* (- 1.0) v49)) 0.0) (= (* (+ 1.0 v6) v3) (* (* (* 2.0 v1) v3) v6)))))
(define-fun t177 () Bool (or (or (and (< 0.0 (+ v40 (* (- 1.0) v43))) (< (* (+ 1.0 v6) v9) (+ 1.0 v6))) (and (< (+ v40 (* (- 1.0) v43)) 0.0) (< (+ 1.0 v6) (* (+ 1.0 v6) v9)))) (and (= (+ v40 (* (- 1.0) v43)) 0.0) (= (+ 1.0 v6) (* (+ 1.0 v6) v9)))))
(define-fun t192 () Bool (or (or (and (< 0.0 (+ v40 (* (- 1.0) v49))) (< (* (* (* 2.0 v1) v3) v6) (+ 1.0 v6))) (and (< (+ v40 (* (- 1.0) v49)) 0.0) (< (+ 1.0 v6) (* (* (* 2.0 v1) v3) v6)))) (and (= (+ v40 (* (- 1.0) v49)) 0.0) (= (+ 1.0 v6) (* (* (* 2.0 v1) v3) v6)))))
(define-fun t207 () Bool (or (or (and (< 0.0 (+ v43 (* (- 1.0) v49))) (< (* (* (* 2.0 v1) v3) v6) (* (+ 1.0 v6) v9))) (and (< (+ v43 (* (- 1.0) v49)) 0.0) (< (* (+ 1.0 v6) v9) (* (* (* 2.0 v1) v3) v6)))) (and (= (+ v43 (* (- 1.0) v49)) 0.0) (= (* (+ 1.0 v6) v9) (* (* (* 2.0 v1) v3) v6)))))
(define-fun t220 () Bool (or (not (< 0.0 (* (+ 1.0 v6) v3))) (or (and (< v39 (+ (- 1.0) (* (+ 1.0 v6) v3))) (< (+ (- 1.0) (* (+ 1.0 v6) v3)) (* v39 (* (+ 1.0 v6) v3)))) (and (and (= (+ (- 1.0) (* (+ 1.0 v6) v3)) 0.0) (<= 0.0 v39)) (<= v39 0.0)))))
(define-fun t244 () Bool (or (not (< 0.0 (* (+ 1.0 v6) v9))) (or (and (< v43 (+ (- 1.0) (* (+ 1.0 v6) v9))) (< (+ (- 1.0) (* (+ 1.0 v6) v9)) (* v43 (* (+ 1.0 v6) v9)))) (and (and (= (+ (- 1.0) (* (+ 1.0 v6) v9)) 0.0) (<= 0.0 v43)) (<= v43 0.0)))))
(define-fun t255 () Bool (or (and (< v49 (+ (- 1.0) (* (* (* 2.0 v1) v3) v6))) (< (+ (- 1.0) (* (* (* 2.0 v1) v3) v6)) (* v49 (* (* (* 2.0 v1) v3) v6)))) (and (and (= (+ (- 1.0) (* (* (* 2.0 v1) v3) v6)) 0.0) (<= 0.0 v49)) (<= v49 0.0))))
(assert (and t36 t62))
; True facts about the terms that the other variables stand for:
(assert (or (not (< 0.0 (* (+ 1.0 v6) v3))) (or (or (and (< 0.0 v39) (< 1.0 (* (+ 1.0 v6) v3))) (and (< v39 0.0) (< (* (+ 1.0 v6) v3) 1.0))) (and (= v39 0.0) (= (* (+ 1.0 v6) v3) 1.0)))))
(assert (or (not (< 0.0 (+ 1.0 v6))) (or (or (and (< 0.0 v40) (< 1.0 (+ 1.0 v6))) (and (< v40 0.0) (< (+ 1.0 v6) 1.0))) (and (= v40 0.0) (= (+ 1.0 v6) 1.0)))))
(assert (or (not (< 0.0 (* (+ 1.0 v6) v9))) (or (or (and (< 0.0 v43) (< 1.0 (* (+ 1.0 v6) v9))) (and (< v43 0.0) (< (* (+ 1.0 v6) v9) 1.0))) (and (= v43 0.0) (= (* (+ 1.0 v6) v9) 1.0)))))
(assert t115)
(assert (or (not (and (< 0.0 (* (+ 1.0 v6) v3)) (< 0.0 (+ 1.0 v6)))) t130))
(assert (or (not (and (< 0.0 (* (+ 1.0 v6) v3)) (< 0.0 (* (+ 1.0 v6) v9)))) t146))
(assert (or (not (and (< 0.0 (* (+ 1.0 v6) v3)) (< 0.0 (* (* (* 2.0 v1) v3) v6)))) t162))
(assert (or (not (and (< 0.0 (+ 1.0 v6)) (< 0.0 (* (+ 1.0 v6) v9)))) t177))
(assert (or (not (and (< 0.0 (+ 1.0 v6)) (< 0.0 (* (* (* 2.0 v1) v3) v6)))) t192))
(assert (or (not (and (< 0.0 (* (+ 1.0 v6) v9)) (< 0.0 (* (* (* 2.0 v1) v3) v6)))) t207))
(assert t220)
(assert (or (not (< 0.0 (+ 1.0 v6))) (or (and (< v40 (+ (- 1.0) (+ 1.0 v6))) (< (+ (- 1.0) (+ 1.0 v6)) (* v40 (+ 1.0 v6)))) (and (and (= (+ (- 1.0) (+ 1.0 v6)) 0.0) (<= 0.0 v40)) (<= v40 0.0)))))
(assert t244)
(assert (or (not (< 0.0 (* (* (* 2.0 v1) v3) v6))) t255))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 7 cannot fail.
(declare-const v1 Real) ; d
(declare-const v3 Real) ; horizon
(declare-const v6 Real) ; episodes
(declare-const v9 Real) ; rarity
(declare-const v12 Real) ; ratio
(declare-const v15 Real) ; x
(declare-const v18 Real) ; weight_bound
(declare-const v22 Real) ; count
(declare-const v25 Real) ; log_0
(declare-const v28 Real) ; log_1
(declare-const v31 Real) ; log_2
(declare-const v34 Real) ; log_3
(define-fun t36 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (<= 1.0 v9)) (<= 1.0 v12)) (<= 1.0 v15)) (<= 1.0 v18)) (<= 0.0 v22)) (<= 0.0 v25)) (<= 0.0 v28)) (<= 0.0 v31)) (<= 0.0 v34)))
(declare-const v51 Real) ; (horizon / ratio)
(define-fun t66 () Bool (and (and (and (and (and (and (<= (/ 69.0 100.0) v25) (<= (/ 69.0 100.0) v28)) (<= 0.0 v31)) (<= 0.0 v34)) (<= v31 v25)) (<= v34 (+ v25 (* 2.0 v28)))) (not (<= (* (/ 17664.0 25.0) (* 1.0 v51 v51)) (* (* (* (* 512.0 (* 1.0 v18 v18)) (* 1.0 v1 v1)) (* 1.0 v3 v3 v3 v3)) (* 1.0 (+ v25 v28) (+ v25 v28) (+ v25 v28)))))))
(assert (and t36 (and t66 (not (= v12 0.0)))))
; True facts about the terms that the other variables stand for:
(assert (or (not (not (= v12 0.0))) (= (* v51 v12) v3)))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 8 cannot fail.
(declare-const v1 Real) ; d
(declare-const v3 Real) ; horizon
(declare-const v6 Real) ; episodes
(declare-const v9 Real) ; rarity
(declare-const v12 Real) ; ratio
(declare-const v15 Real) ; x
(declare-const v18 Real) ; weight_bound
(declare-const v22 Real) ; count
(declare-const v25 Real) ; log_0
(declare-const v28 Real) ; log_1
(declare-const v31 Real) ; log_2
(declare-const v34 Real) ; log_3
(define-fun t36 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (<= 1.0 v9)) (<= 1.0 v12)) (<= 1.0 v15)) (<= 1.0 v18)) (<= 0.0 v22)) (<= 0.0 v25)) (<= 0.0 v28)) (<= 0.0 v31)) (<= 0.0 v34)))
(declare-const v55 Real) ; (((2 * count) * horizon^3) * log_1)^(1/2)
(define-fun t70 () Bool (and (and (and (and (and (and (<= (/ 69.0 100.0) v25) (<= (/ 69.0 100.0) v28)) (<= 0.0 v31)) (<= 0.0 v34)) (<= v31 v25)) (<= v34 (+ v25 (* 2.0 v28)))) (not (<= (* 512.0 (* 1.0 v55 v55)) (* (* 2.0 v22) (* (* (* (* 512.0 (* 1.0 v18 v18)) (* 1.0 v1 v1)) (* 1.0 v3 v3 v3 v3)) (* 1.0 (+ v25 v28) (+ v25 v28) (+ v25 v28))))))))
(assert (and t36 (and t70 (<= 0.0 (* (* (* 2.0 v22) (* 1.0 v3 v3 v3)) v28)))))
; True facts about the terms that the other variables stand for:
(assert (or (not (<= 0.0 (* (* (* 2.0 v22) (* 1.0 v3 v3 v3)) v28))) (and (<= 0.0 v55) (= (* 1.0 v55 v55) (* (* (* 2.0 v22) (* 1.0 v3 v3 v3)) v28)))))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 9 cannot fail.
(declare-const v1 Real) ; d
(declare-const v3 Real) ; horizon
(declare-const v6 Real) ; episodes
(declare-const v9 Real) ; rarity
(declare-const v12 Real) ; ratio
(declare-const v15 Real) ; x
(declare-const v18 Real) ; weight_bound
(declare-const v22 Real) ; count
(declare-const v25 Real) ; log_0
(declare-const v28 Real) ; log_1
(declare-const v31 Real) ; log_2
(declare-const v34 Real) ; log_3
(define-fun t36 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (<= 1.0 v9)) (<= 1.0 v12)) (<= 1.0 v15)) (<= 1.0 v18)) (<= 0.0 v22)) (<= 0.0 v25)) (<= 0.0 v28)) (<= 0.0 v31)) (<= 0.0 v34)))
(declare-const v56 Real) ; (d * log_2)^(1/2)
(declare-const v63 Real) ; log((1 + count))
(declare-const v65 Real) ; (((2 * count) * d) * log((1 + count)))^(1/2)
(define-fun t82 () Bool (<= (* 512.0 (* 1.0 (* (* (* 2.0 v3) (* (* (* (* 4.0 v18) v3) v56) v34)) v65) (* (* (* 2.0 v3) (* (* (* (* 4.0 v18) v3) v56) v34)) v65))) (* (* (* 152.0 v22) (* (* (* (* 512.0 (* 1.0 v18 v18)) (* 1.0 v1 v1)) (* 1.0 v3 v3 v3 v3)) (* 1.0 (+ v25 v28) (+ v25 v28) (+ v25 v28)))) v63)))
(define-fun t91 () Bool (and (and (and (and (and (and (and (<= (/ 69.0 100.0) v25) (<= (/ 69.0 100.0) v28)) (<= 0.0 v31)) (<= 0.0 v34)) (<= v31 v25)) (<= v34 (+ v25 (* 2.0 v28)))) (not t82)) (and (and (<= 0.0 (* v1 v31)) (and (< 0.0 (+ 1.0 v22)) (<= 0.0 (* (* (* 2.0 v22) v1) v63)))) (< 0.0 (+ 1.0 v22)))))
(assert (and t36 t91))
; True facts about the terms that the other variables stand for:
(assert (or (not (< 0.0 (+ 1.0 v22))) (or (or (and (< 0.0 v63) (< 1.0 (+ 1.0 v22))) (and (< v63 0.0) (< (+ 1.0 v22) 1.0))) (and (= v63 0.0) (= (+ 1.0 v22) 1.0)))))
(assert (or (not (< 0.0 (+ 1.0 v22))) (or (and (< v63 (+ (- 1.0) (+ 1.0 v22))) (< (+ (- 1.0) (+ 1.0 v22)) (* v63 (+ 1.0 v22)))) (and (and (= (+ (- 1.0) (+ 1.0 v22)) 0.0) (<= 0.0 v63)) (<= v63 0.0)))))
(assert (or (not (<= 0.0 (* v1 v31))) (and (<= 0.0 v56) (= (* 1.0 v56 v56) (* v1 v31)))))
(assert (or (not (<= 0.0 (* (* (* 2.0 v22) v1) v63))) (and (<= 0.0 v65) (= (* 1.0 v65 v65) (* (* (* 2.0 v22) v1) v63)))))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 10 cannot fail.
(declare-const v1 Real) ; d
(declare-const v3 Real) ; horizon
(declare-const v6 Real) ; episodes
(declare-const v9 Real) ; rarity
(declare-const v12 Real) ; ratio
(declare-const v15 Real) ; x
(declare-const v18 Real) ; weight_bound
(declare-const v22 Real) ; count
(declare-const v25 Real) ; log_0
(declare-const v28 Real) ; log_1
(declare-const v31 Real) ; log_2
(declare-const v34 Real) ; log_3
(define-fun t36 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (<= 1.0 v9)) (<= 1.0 v12)) (<= 1.0 v15)) (<= 1.0 v18)) (<= 0.0 v22)) (<= 0.0 v25)) (<= 0.0 v28)) (<= 0.0 v31)) (<= 0.0 v34)))
(declare-const v37 Real) ; term_0
(declare-const v38 Real) ; term_1
(assert (and t36 (and (<= v22 (+ v37 v38)) (not (<= (* 1.0 v22 v22) (+ (* 601.0 (* 1.0 v37 v37)) (* (/ 601.0 600.0) (* 1.0 v38 v38))))))))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 11 cannot fail.
(declare-const v1 Real) ; d
(declare-const v3 Real) ; horizon
(declare-const v6 Real) ; episodes
(declare-const v9 Real) ; rarity
(declare-const v12 Real) ; ratio
(declare-const v15 Real) ; x
(declare-const v18 Real) ; weight_bound
(declare-const v22 Real) ; count
(declare-const v25 Real) ; log_0
(declare-const v28 Real) ; log_1
(declare-const v31 Real) ; log_2
(declare-const v34 Real) ; log_3
(define-fun t36 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (<= 1.0 v9)) (<= 1.0 v12)) (<= 1.0 v15)) (<= 1.0 v18)) (<= 0.0 v22)) (<= 0.0 v25)) (<= 0.0 v28)) (<= 0.0 v31)) (<= 0.0 v34)))
(declare-const v38 Real) ; term_0
(declare-const v45 Real) ; term_1
(declare-const v52 Real) ; log((1 + count))
(define-fun t63 () Bool (and (and (<= (* 512.0 (* 1.0 v38 v38)) (* (* 2.0 v22) v15)) (<= (* 512.0 (* 1.0 v45 v45)) (* (* (* 152.0 v22) v15) v52))) (<= (* 1.0 v22 v22) (+ (* 601.0 (* 1.0 v38 v38)) (* (/ 601.0 600.0) (* 1.0 v45 v45))))))
(define-fun t81 () Bool (and (or (< 0.0 (+ 1.0 v22)) (or (not (<= (* 512.0 (* 1.0 v38 v38)) (* (* 2.0 v22) v15))) (and (< 0.0 (+ 1.0 v22)) (not (<= (* 512.0 (* 1.0 v45 v45)) (* (* (* 152.0 v22) v15) v52)))))) (not (and (<= (* 512.0 (* 1.0 v38 v38)) (* (* 2.0 v22) v15)) (<= (* 512.0 (* 1.0 v45 v45)) (* (* (* 152.0 v22) v15) v52))))))
(define-fun t84 () Bool (or (or (< 0.0 (+ 1.0 v22)) (or (not (<= (* 512.0 (* 1.0 v38 v38)) (* (* 2.0 v22) v15))) (and (< 0.0 (+ 1.0 v22)) (not (<= (* 512.0 (* 1.0 v45 v45)) (* (* (* 152.0 v22) v15) v52)))))) (or t81 (not (<= (* 1.0 v22 v22) (+ (* 601.0 (* 1.0 v38 v38)) (* (/ 601.0 600.0) (* 1.0 v45 v45))))))))
(assert (and t36 (and (and (and t63 (not (<= v22 (* (/ 1.0 512.0) (* v15 (+ 1202.0 (* (/ 11419.0 75.0) v52))))))) t84) (< 0.0 (+ 1.0 v22)))))
; True facts about the terms that the other variables stand for:
(assert (or (not (< 0.0 (+ 1.0 v22))) (or (or (and (< 0.0 v52) (< 1.0 (+ 1.0 v22))) (and (< v52 0.0) (< (+ 1.0 v22) 1.0))) (and (= v52 0.0) (= (+ 1.0 v22) 1.0)))))
(assert (or (not (< 0.0 (+ 1.0 v22))) (or (and (< v52 (+ (- 1.0) (+ 1.0 v22))) (< (+ (- 1.0) (+ 1.0 v22)) (* v52 (+ 1.0 v22)))) (and (and (= (+ (- 1.0) (+ 1.0 v22)) 0.0) (<= 0.0 v52)) (<= v52 0.0)))))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 12 cannot fail.
(declare-const v1 Real) ; d
(declare-const v3 Real) ; horizon
(declare-const v6 Real) ; episodes
(declare-const v9 Real) ; rarity
(declare-const v12 Real) ; ratio
(declare-const v15 Real) ; x
(declare-const v18 Real) ; weight_bound
(declare-const v22 Real) ; count
(declare-const v25 Real) ; log_0
(declare-const v28 Real) ; log_1
(declare-const v31 Real) ; log_2
(declare-const v34 Real) ; log_3
(define-fun t36 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (<= 1.0 v9)) (<= 1.0 v12)) (<= 1.0 v15)) (<= 1.0 v18)) (<= 0.0 v22)) (<= 0.0 v25)) (<= 0.0 v28)) (<= 0.0 v31)) (<= 0.0 v34)))
(declare-const v43 Real) ; log((1 + count))
(declare-const v50 Real) ; log(x)
(define-fun t61 () Bool (and (and (and (<= (/ 17664.0 25.0) v15) (<= v22 (* (/ 1.0 512.0) (* v15 (+ 1202.0 (* (/ 11419.0 75.0) v43)))))) (not (<= v22 (* v15 v50)))) (or (< 0.0 (+ 1.0 v22)) (or (not (<= (/ 17664.0 25.0) v15)) (and (< 0.0 (+ 1.0 v22)) (not (<= v22 (* (/ 1.0 512.0) (* v15 (+ 1202.0 (* (/ 11419.0 75.0) v43)))))))))))
(define-fun t107 () Bool (or (not (and (< 0.0 (+ 1.0 v22)) (< 0.0 v15))) (or (or (and (< 0.0 (+ v43 (* (- 1.0) v50))) (< v15 (+ 1.0 v22))) (and (< (+ v43 (* (- 1.0) v50)) 0.0) (< (+ 1.0 v22) v15))) (and (= (+ v43 (* (- 1.0) v50)) 0.0) (= (+ 1.0 v22) v15)))))
(define-fun t151 () Bool (or (and (< (* 700.0 (+ (- (/ 6551081.0 1000000.0)) v43)) (+ (- 700.0) (+ 1.0 v22))) (< (+ (- 700.0) (+ 1.0 v22)) (* (+ (- (/ 163777.0 25000.0)) v43) (+ 1.0 v22)))) (and (and (= (+ (- 700.0) (+ 1.0 v22)) 0.0) (<= (/ 163777.0 25000.0) v43)) (<= v43 (/ 6551081.0 1000000.0)))))
(define-fun t172 () Bool (or (and (< (* 40.0 (+ (- (/ 46111.0 12500.0)) v43)) (+ (- 40.0) (+ 1.0 v22))) (< (+ (- 40.0) (+ 1.0 v22)) (* (+ (- (/ 3688879.0 1000000.0)) v43) (+ 1.0 v22)))) (and (and (= (+ (- 40.0) (+ 1.0 v22)) 0.0) (<= (/ 3688879.0 1000000.0) v43)) (<= v43 (/ 46111.0 12500.0)))))
(define-fun t187 () Bool (or (and (< (* 700.0 (+ (- (/ 6551081.0 1000000.0)) v50)) (+ (- 700.0) v15)) (< (+ (- 700.0) v15) (* (+ (- (/ 163777.0 25000.0)) v50) v15))) (and (and (= (+ (- 700.0) v15) 0.0) (<= (/ 163777.0 25000.0) v50)) (<= v50 (/ 6551081.0 1000000.0)))))
(define-fun t202 () Bool (or (and (< (* 40.0 (+ (- (/ 46111.0 12500.0)) v50)) (+ (- 40.0) v15)) (< (+ (- 40.0) v15) (* (+ (- (/ 3688879.0 1000000.0)) v50) v15))) (and (and (= (+ (- 40.0) v15) 0.0) (<= (/ 3688879.0 1000000.0) v50)) (<= v50 (/ 46111.0 12500.0)))))
(define-fun t216 () Bool (or (and (< (* (+ v43 (* (- 1.0) v50)) v15) (+ (+ 1.0 v22) (* (- 1.0) v15))) (< (+ (+ 1.0 v22) (* (- 1.0) v15)) (* (+ v43 (* (- 1.0) v50)) (+ 1.0 v22)))) (and (and (= (+ (+ 1.0 v22) (* (- 1.0) v15)) 0.0) (<= 0.0 (+ v43 (* (- 1.0) v50)))) (<= (+ v43 (* (- 1.0) v50)) 0.0))))
(assert (and t36 (and t61 (< 0.0 v15))))
; True facts about the terms that the other variables stand for:
(assert (or (not (< 0.0 (+ 1.0 v22))) (or (or (and (< 0.0 v43) (< 1.0 (+ 1.0 v22))) (and (< v43 0.0) (< (+ 1.0 v22) 1.0))) (and (= v43 0.0) (= (+ 1.0 v22) 1.0)))))
(assert (or (not (< 0.0 v15)) (or (or (and (< 0.0 v50) (< 1.0 v15)) (and (< v50 0.0) (< v15 1.0))) (and (= v50 0.0) (= v15 1.0)))))
(assert t107)
(assert (or (not (< 0.0 (+ 1.0 v22))) (or (and (< v43 (+ (- 1.0) (+ 1.0 v22))) (< (+ (- 1.0) (+ 1.0 v22)) (* v43 (+ 1.0 v22)))) (and (and (= (+ (- 1.0) (+ 1.0 v22)) 0.0) (<= 0.0 v43)) (<= v43 0.0)))))
(assert (or (not (< 0.0 v15)) (or (and (< v50 (+ (- 1.0) v15)) (< (+ (- 1.0) v15) (* v50 v15))) (and (and (= (+ (- 1.0) v15) 0.0) (<= 0.0 v50)) (<= v50 0.0)))))
(assert (or (not (< 0.0 (+ 1.0 v22))) t151))
(assert (or (not (< 0.0 (+ 1.0 v22))) t172))
(assert (or (not (< 0.0 v15)) t187))
(assert (or (not (< 0.0 v15)) t202))
(assert (or (not (and (< 0.0 (+ 1.0 v22)) (< 0.0 v15))) t216))
(check-sat-using (using-params qfnra-nlsat))

; Written by linrl: f372c4db7a35e8a6
