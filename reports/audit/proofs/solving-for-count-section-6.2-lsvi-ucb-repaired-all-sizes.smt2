; Each obligation is proved by the answer unsat. To check them all: z3 FILE

; No root, log, quotient or power leaves its domain.
(declare-const v1 Real) ; d
(declare-const v3 Real) ; horizon
(declare-const v6 Real) ; episodes
(declare-const v9 Real) ; rarity
(declare-const v12 Real) ; ratio
(declare-const v15 Real) ; x
(declare-const v19 Real) ; count
(declare-const v22 Real) ; log_0
(declare-const v25 Real) ; log_1
(declare-const v28 Real) ; log_2
(declare-const v31 Real) ; log_3
(define-fun t54 () Bool (and (and (and (and (< 0.0 (* (* (* 2.0 v1) v3) v6)) (< 0.0 (* (+ 1.0 v6) v9))) (< 0.0 (+ 1.0 (* v3 v6)))) (and (and (< 0.0 (* (+ 1.0 v6) v3)) (< 0.0 (+ 1.0 v6))) (< 0.0 (* (+ 1.0 v6) v9)))) (and (< 0.0 (+ 1.0 (* v3 v6))) (< 0.0 (* (* (* 2.0 v1) v3) v6)))))
(define-fun t73 () Bool (and (and t54 (and (and (and (< 0.0 (* (+ 1.0 v6) v3)) (< 0.0 (+ 1.0 v6))) (< 0.0 (* (+ 1.0 v6) v9))) (and (< 0.0 (* (* (* 2.0 v1) v3) v6)) (< 0.0 (* (+ 1.0 v6) v9))))) (or (not (and (and (and (and (and (<= (/ 69.0 100.0) v22) (<= (/ 69.0 100.0) v25)) (<= 0.0 v28)) (<= 0.0 v31)) (<= v28 v22)) (<= v31 (+ v22 (* 2.0 v25))))) (not (= v12 0.0)))))
(define-fun t79 () Bool (or (not (and (and (and (and (and (<= (/ 69.0 100.0) v22) (<= (/ 69.0 100.0) v25)) (<= 0.0 v28)) (<= 0.0 v31)) (<= v28 v22)) (<= v31 (+ v22 (* 2.0 v25))))) (<= 0.0 (* (* (* 2.0 v19) (* 1.0 v3 v3 v3)) v25))))
(declare-const v86 Real) ; log((1 + count))
(define-fun t92 () Bool (or (not (and (and (and (and (and (<= (/ 69.0 100.0) v22) (<= (/ 69.0 100.0) v25)) (<= 0.0 v28)) (<= 0.0 v31)) (<= v28 v22)) (<= v31 (+ v22 (* 2.0 v25))))) (and (and (<= 0.0 (+ v22 v25)) (and (< 0.0 (+ 1.0 v19)) (<= 0.0 (* (* (* 2.0 v19) v1) v86)))) (< 0.0 (+ 1.0 v19)))))
(declare-const v95 Real) ; term_0
(declare-const v101 Real) ; term_1
(define-fun t115 () Bool (and (or (< 0.0 (+ 1.0 v19)) (or (not (<= (* 60000.0 (* 1.0 v95 v95)) (* (* 2.0 v19) v15))) (and (< 0.0 (+ 1.0 v19)) (not (<= (* 60000.0 (* 1.0 v101 v101)) (* (* (* 48672.0 v19) v15) v86)))))) (not (and (<= (* 60000.0 (* 1.0 v95 v95)) (* (* 2.0 v19) v15)) (<= (* 60000.0 (* 1.0 v101 v101)) (* (* (* 48672.0 v19) v15) v86))))))
(define-fun t125 () Bool (or (or (< 0.0 (+ 1.0 v19)) (or (not (<= (* 60000.0 (* 1.0 v95 v95)) (* (* 2.0 v19) v15))) (and (< 0.0 (+ 1.0 v19)) (not (<= (* 60000.0 (* 1.0 v101 v101)) (* (* (* 48672.0 v19) v15) v86)))))) (or t115 (not (<= (* 1.0 v19 v19) (+ (* 601.0 (* 1.0 v95 v95)) (* (/ 601.0 600.0) (* 1.0 v101 v101))))))))
(define-fun t126 () Bool (and (and (<= (* 60000.0 (* 1.0 v95 v95)) (* (* 2.0 v19) v15)) (<= (* 60000.0 (* 1.0 v101 v101)) (* (* (* 48672.0 v19) v15) v86))) (<= (* 1.0 v19 v19) (+ (* 601.0 (* 1.0 v95 v95)) (* (/ 601.0 600.0) (* 1.0 v101 v101))))))
(define-fun t150 () Bool (and (or (< 0.0 (+ 1.0 v19)) (or (not (<= 82800.0 v15)) (and (< 0.0 (+ 1.0 v19)) (not (<= v19 (* (/ 1.0 60000.0) (* v15 (+ 1202.0 (* (/ 1218828.0 25.0) v86))))))))) (or (not (and (<= 82800.0 v15) (<= v19 (* (/ 1.0 60000.0) (* v15 (+ 1202.0 (* (/ 1218828.0 25.0) v86))))))) (< 0.0 v15))))
(define-fun t153 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (<= 1.0 v9)) (<= 1.0 v12)) (<= 1.0 v15)) (<= 0.0 v19)) (<= 0.0 v22)) (<= 0.0 v25)) (<= 0.0 v28)) (<= 0.0 v31)) (not (and (and (and (and t73 t79) t92) (and t125 (or (not t126) (< 0.0 (+ 1.0 v19))))) t150))))
(assert t153)
; True facts about the terms that the other variables stand for:
(assert (or (not (< 0.0 (+ 1.0 v19))) (or (or (and (< 0.0 v86) (< 1.0 (+ 1.0 v19))) (and (< v86 0.0) (< (+ 1.0 v19) 1.0))) (and (= v86 0.0) (= (+ 1.0 v19) 1.0)))))
(assert (or (not (< 0.0 (+ 1.0 v19))) (or (and (< v86 (+ (- 1.0) (+ 1.0 v19))) (< (+ (- 1.0) (+ 1.0 v19)) (* v86 (+ 1.0 v19)))) (and (and (= (+ (- 1.0) (+ 1.0 v19)) 0.0) (<= 0.0 v86)) (<= v86 0.0)))))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 1 cannot fail.
(declare-const v1 Real) ; d
(declare-const v3 Real) ; horizon
(declare-const v6 Real) ; episodes
(declare-const v9 Real) ; rarity
(declare-const v12 Real) ; ratio
(declare-const v15 Real) ; x
(declare-const v19 Real) ; count
(declare-const v22 Real) ; log_0
(declare-const v25 Real) ; log_1
(declare-const v28 Real) ; log_2
(declare-const v31 Real) ; log_3
(declare-const v39 Real) ; log((((2 * d) * horizon) * episodes))
(define-fun t44 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (<= 1.0 v9)) (<= 1.0 v12)) (<= 1.0 v15)) (<= 0.0 v19)) (<= 0.0 v22)) (<= 0.0 v25)) (<= 0.0 v28)) (<= 0.0 v31)) (and (not (<= (/ 69.0 100.0) v39)) (< 0.0 (* (* (* 2.0 v1) v3) v6)))))
(define-fun t57 () Bool (or (not (< 0.0 (* (* (* 2.0 v1) v3) v6))) (or (or (and (< 0.0 v39) (< 1.0 (* (* (* 2.0 v1) v3) v6))) (and (< v39 0.0) (< (* (* (* 2.0 v1) v3) v6) 1.0))) (and (= v39 0.0) (= (* (* (* 2.0 v1) v3) v6) 1.0)))))
(define-fun t69 () Bool (or (and (< v39 (+ (- 1.0) (* (* (* 2.0 v1) v3) v6))) (< (+ (- 1.0) (* (* (* 2.0 v1) v3) v6)) (* v39 (* (* (* 2.0 v1) v3) v6)))) (and (and (= (+ (- 1.0) (* (* (* 2.0 v1) v3) v6)) 0.0) (<= 0.0 v39)) (<= v39 0.0))))
(define-fun t86 () Bool (and (<= (* v39 (+ 2.0 (* 4.0 (* (* (* 2.0 v1) v3) v6)))) (* (+ (- 1.0) (* (* (* 2.0 v1) v3) v6)) (+ 5.0 (* (* (* 2.0 v1) v3) v6)))) (<= (* (+ (- 1.0) (* (* (* 2.0 v1) v3) v6)) (+ 1.0 (* 5.0 (* (* (* 2.0 v1) v3) v6)))) (* (* v39 (* (* (* 2.0 v1) v3) v6)) (+ 4.0 (* 2.0 (* (* (* 2.0 v1) v3) v6)))))))
(define-fun t101 () Real (+ (* v39 (+ 1.0 (+ (* 1.0 (* (* (* 2.0 v1) v3) v6) (* (* (* 2.0 v1) v3) v6)) (* 4.0 (* (* (* 2.0 v1) v3) v6))))) (* (- 1.0) (* 3.0 (+ (- 1.0) (* 1.0 (* (* (* 2.0 v1) v3) v6) (* (* (* 2.0 v1) v3) v6)))))))
(define-fun t108 () Bool (and (and (and t86 (<= (* (* 1.0 v39 v39) (* (* (* 2.0 v1) v3) v6)) (* 1.0 (+ (- 1.0) (* (* (* 2.0 v1) v3) v6)) (+ (- 1.0) (* (* (* 2.0 v1) v3) v6))))) (or (not (<= 0.0 v39)) (<= 0.0 t101))) (or (not (<= v39 0.0)) (<= t101 0.0))))
(assert t44)
; True facts about the terms that the other variables stand for:
(assert t57)
(assert (or (not (< 0.0 (* (* (* 2.0 v1) v3) v6))) t69))
(assert (or (not (< 0.0 (* (* (* 2.0 v1) v3) v6))) t108))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 2 cannot fail.
(declare-const v1 Real) ; d
(declare-const v3 Real) ; horizon
(declare-const v6 Real) ; episodes
(declare-const v9 Real) ; rarity
(declare-const v12 Real) ; ratio
(declare-const v15 Real) ; x
(declare-const v19 Real) ; count
(declare-const v22 Real) ; log_0
(declare-const v25 Real) ; log_1
(declare-const v28 Real) ; log_2
(declare-const v31 Real) ; log_3
(declare-const v37 Real) ; log(((1 + episodes) * rarity))
(define-fun t42 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (<= 1.0 v9)) (<= 1.0 v12)) (<= 1.0 v15)) (<= 0.0 v19)) (<= 0.0 v22)) (<= 0.0 v25)) (<= 0.0 v28)) (<= 0.0 v31)) (and (not (<= (/ 69.0 100.0) v37)) (< 0.0 (* (+ 1.0 v6) v9)))))
(define-fun t68 () Bool (or (not (< 0.0 (* (+ 1.0 v6) v9))) (or (and (< v37 (+ (- 1.0) (* (+ 1.0 v6) v9))) (< (+ (- 1.0) (* (+ 1.0 v6) v9)) (* v37 (* (+ 1.0 v6) v9)))) (and (and (= (+ (- 1.0) (* (+ 1.0 v6) v9)) 0.0) (<= 0.0 v37)) (<= v37 0.0)))))
(define-fun t85 () Bool (and (<= (* v37 (+ 2.0 (* 4.0 (* (+ 1.0 v6) v9)))) (* (+ (- 1.0) (* (+ 1.0 v6) v9)) (+ 5.0 (* (+ 1.0 v6) v9)))) (<= (* (+ (- 1.0) (* (+ 1.0 v6) v9)) (+ 1.0 (* 5.0 (* (+ 1.0 v6) v9)))) (* (* v37 (* (+ 1.0 v6) v9)) (+ 4.0 (* 2.0 (* (+ 1.0 v6) v9)))))))
(define-fun t102 () Bool (or (not (<= 0.0 v37)) (<= 0.0 (+ (* v37 (+ 1.0 (+ (* 1.0 (* (+ 1.0 v6) v9) (* (+ 1.0 v6) v9)) (* 4.0 (* (+ 1.0 v6) v9))))) (* (- 1.0) (* 3.0 (+ (- 1.0) (* 1.0 (* (+ 1.0 v6) v9) (* (+ 1.0 v6) v9)))))))))
(define-fun t106 () Bool (or (not (<= v37 0.0)) (<= (+ (* v37 (+ 1.0 (+ (* 1.0 (* (+ 1.0 v6) v9) (* (+ 1.0 v6) v9)) (* 4.0 (* (+ 1.0 v6) v9))))) (* (- 1.0) (* 3.0 (+ (- 1.0) (* 1.0 (* (+ 1.0 v6) v9) (* (+ 1.0 v6) v9)))))) 0.0)))
(assert t42)
; True facts about the terms that the other variables stand for:
(assert (or (not (< 0.0 (* (+ 1.0 v6) v9))) (or (or (and (< 0.0 v37) (< 1.0 (* (+ 1.0 v6) v9))) (and (< v37 0.0) (< (* (+ 1.0 v6) v9) 1.0))) (and (= v37 0.0) (= (* (+ 1.0 v6) v9) 1.0)))))
(assert t68)
(assert (or (not (< 0.0 (* (+ 1.0 v6) v9))) (and (and (and t85 (<= (* (* 1.0 v37 v37) (* (+ 1.0 v6) v9)) (* 1.0 (+ (- 1.0) (* (+ 1.0 v6) v9)) (+ (- 1.0) (* (+ 1.0 v6) v9))))) t102) t106)))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 3 cannot fail.
(declare-const v1 Real) ; d
(declare-const v3 Real) ; horizon
(declare-const v6 Real) ; episodes
(declare-const v9 Real) ; rarity
(declare-const v12 Real) ; ratio
(declare-const v15 Real) ; x
(declare-const v19 Real) ; count
(declare-const v22 Real) ; log_0
(declare-const v25 Real) ; log_1
(declare-const v28 Real) ; log_2
(declare-const v31 Real) ; log_3
(declare-const v36 Real) ; log((1 + (horizon * episodes)))
(define-fun t41 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (<= 1.0 v9)) (<= 1.0 v12)) (<= 1.0 v15)) (<= 0.0 v19)) (<= 0.0 v22)) (<= 0.0 v25)) (<= 0.0 v28)) (<= 0.0 v31)) (and (not (<= 0.0 v36)) (< 0.0 (+ 1.0 (* v3 v6))))))
(define-fun t66 () Bool (or (not (< 0.0 (+ 1.0 (* v3 v6)))) (or (and (< v36 (+ (- 1.0) (+ 1.0 (* v3 v6)))) (< (+ (- 1.0) (+ 1.0 (* v3 v6))) (* v36 (+ 1.0 (* v3 v6))))) (and (and (= (+ (- 1.0) (+ 1.0 (* v3 v6))) 0.0) (<= 0.0 v36)) (<= v36 0.0)))))
(assert t41)
; True facts about the terms that the other variables stand for:
(assert (or (not (< 0.0 (+ 1.0 (* v3 v6)))) (or (or (and (< 0.0 v36) (< 1.0 (+ 1.0 (* v3 v6)))) (and (< v36 0.0) (< (+ 1.0 (* v3 v6)) 1.0))) (and (= v36 0.0) (= (+ 1.0 (* v3 v6)) 1.0)))))
(assert t66)
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 4 cannot fail.
(declare-const v1 Real) ; d
(declare-const v3 Real) ; horizon
(declare-const v6 Real) ; episodes
(declare-const v9 Real) ; rarity
(declare-const v12 Real) ; ratio
(declare-const v15 Real) ; x
(declare-const v19 Real) ; count
(declare-const v22 Real) ; log_0
(declare-const v25 Real) ; log_1
(declare-const v28 Real) ; log_2
(declare-const v31 Real) ; log_3
(declare-const v36 Real) ; log(((1 + episodes) * horizon))
(declare-const v37 Real) ; log((1 + episodes))
(declare-const v40 Real) ; log(((1 + episodes) * rarity))
(define-fun t50 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (<= 1.0 v9)) (<= 1.0 v12)) (<= 1.0 v15)) (<= 0.0 v19)) (<= 0.0 v22)) (<= 0.0 v25)) (<= 0.0 v28)) (<= 0.0 v31)) (and (not (<= 0.0 (+ (+ v36 v37) v40))) (and (and (< 0.0 (* (+ 1.0 v6) v3)) (< 0.0 (+ 1.0 v6))) (< 0.0 (* (+ 1.0 v6) v9))))))
(define-fun t104 () Bool (or (or (and (< 0.0 (+ v36 (* (- 1.0) v37))) (< (+ 1.0 v6) (* (+ 1.0 v6) v3))) (and (< (+ v36 (* (- 1.0) v37)) 0.0) (< (* (+ 1.0 v6) v3) (+ 1.0 v6)))) (and (= (+ v36 (* (- 1.0) v37)) 0.0) (= (* (+ 1.0 v6) v3) (+ 1.0 v6)))))
(define-fun t120 () Bool (or (or (and (< 0.0 (+ v36 (* (- 1.0) v40))) (< (* (+ 1.0 v6) v9) (* (+ 1.0 v6) v3))) (and (< (+ v36 (* (- 1.0) v40)) 0.0) (< (* (+ 1.0 v6) v3) (* (+ 1.0 v6) v9)))) (and (= (+ v36 (* (- 1.0) v40)) 0.0) (= (* (+ 1.0 v6) v3) (* (+ 1.0 v6) v9)))))
(define-fun t135 () Bool (or (or (and (< 0.0 (+ v37 (* (- 1.0) v40))) (< (* (+ 1.0 v6) v9) (+ 1.0 v6))) (and (< (+ v37 (* (- 1.0) v40)) 0.0) (< (+ 1.0 v6) (* (+ 1.0 v6) v9)))) (and (= (+ v37 (* (- 1.0) v40)) 0.0) (= (+ 1.0 v6) (* (+ 1.0 v6) v9)))))
(define-fun t148 () Bool (or (not (< 0.0 (* (+ 1.0 v6) v3))) (or (and (< v36 (+ (- 1.0) (* (+ 1.0 v6) v3))) (< (+ (- 1.0) (* (+ 1.0 v6) v3)) (* v36 (* (+ 1.0 v6) v3)))) (and (and (= (+ (- 1.0) (* (+ 1.0 v6) v3)) 0.0) (<= 0.0 v36)) (<= v36 0.0)))))
(define-fun t172 () Bool (or (not (< 0.0 (* (+ 1.0 v6) v9))) (or (and (< v40 (+ (- 1.0) (* (+ 1.0 v6) v9))) (< (+ (- 1.0) (* (+ 1.0 v6) v9)) (* v40 (* (+ 1.0 v6) v9)))) (and (and (= (+ (- 1.0) (* (+ 1.0 v6) v9)) 0.0) (<= 0.0 v40)) (<= v40 0.0)))))
(assert t50)
; True facts about the terms that the other variables stand for:
(assert (or (not (< 0.0 (* (+ 1.0 v6) v3))) (or (or (and (< 0.0 v36) (< 1.0 (* (+ 1.0 v6) v3))) (and (< v36 0.0) (< (* (+ 1.0 v6) v3) 1.0))) (and (= v36 0.0) (= (* (+ 1.0 v6) v3) 1.0)))))
(assert (or (not (< 0.0 (+ 1.0 v6))) (or (or (and (< 0.0 v37) (< 1.0 (+ 1.0 v6))) (and (< v37 0.0) (< (+ 1.0 v6) 1.0))) (and (= v37 0.0) (= (+ 1.0 v6) 1.0)))))
(assert (or (not (< 0.0 (* (+ 1.0 v6) v9))) (or (or (and (< 0.0 v40) (< 1.0 (* (+ 1.0 v6) v9))) (and (< v40 0.0) (< (* (+ 1.0 v6) v9) 1.0))) (and (= v40 0.0) (= (* (+ 1.0 v6) v9) 1.0)))))
(assert (or (not (and (< 0.0 (* (+ 1.0 v6) v3)) (< 0.0 (+ 1.0 v6)))) t104))
(assert (or (not (and (< 0.0 (* (+ 1.0 v6) v3)) (< 0.0 (* (+ 1.0 v6) v9)))) t120))
(assert (or (not (and (< 0.0 (+ 1.0 v6)) (< 0.0 (* (+ 1.0 v6) v9)))) t135))
(assert t148)
(assert (or (not (< 0.0 (+ 1.0 v6))) (or (and (< v37 (+ (- 1.0) (+ 1.0 v6))) (< (+ (- 1.0) (+ 1.0 v6)) (* v37 (+ 1.0 v6)))) (and (and (= (+ (- 1.0) (+ 1.0 v6)) 0.0) (<= 0.0 v37)) (<= v37 0.0)))))
(assert t172)
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 5 cannot fail.
(declare-const v1 Real) ; d
(declare-const v3 Real) ; horizon
(declare-const v6 Real) ; episodes
(declare-const v9 Real) ; rarity
(declare-const v12 Real) ; ratio
(declare-const v15 Real) ; x
(declare-const v19 Real) ; count
(declare-const v22 Real) ; log_0
(declare-const v25 Real) ; log_1
(declare-const v28 Real) ; log_2
(declare-const v31 Real) ; log_3
(declare-const v36 Real) ; log((1 + (horizon * episodes)))
(declare-const v41 Real) ; log((((2 * d) * horizon) * episodes))
(define-fun t48 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (<= 1.0 v9)) (<= 1.0 v12)) (<= 1.0 v15)) (<= 0.0 v19)) (<= 0.0 v22)) (<= 0.0 v25)) (<= 0.0 v28)) (<= 0.0 v31)) (and (not (<= v36 v41)) (and (< 0.0 (+ 1.0 (* v3 v6))) (< 0.0 (* (* (* 2.0 v1) v3) v6))))))
(define-fun t74 () Bool (or (not (< 0.0 (* (* (* 2.0 v1) v3) v6))) (or (or (and (< 0.0 v41) (< 1.0 (* (* (* 2.0 v1) v3) v6))) (and (< v41 0.0) (< (* (* (* 2.0 v1) v3) v6) 1.0))) (and (= v41 0.0) (= (* (* (* 2.0 v1) v3) v6) 1.0)))))
(define-fun t89 () Bool (or (or (and (< 0.0 (+ v36 (* (- 1.0) v41))) (< (* (* (* 2.0 v1) v3) v6) (+ 1.0 (* v3 v6)))) (and (< (+ v36 (* (- 1.0) v41)) 0.0) (< (+ 1.0 (* v3 v6)) (* (* (* 2.0 v1) v3) v6)))) (and (= (+ v36 (* (- 1.0) v41)) 0.0) (= (+ 1.0 (* v3 v6)) (* (* (* 2.0 v1) v3) v6)))))
(define-fun t102 () Bool (or (not (< 0.0 (+ 1.0 (* v3 v6)))) (or (and (< v36 (+ (- 1.0) (+ 1.0 (* v3 v6)))) (< (+ (- 1.0) (+ 1.0 (* v3 v6))) (* v36 (+ 1.0 (* v3 v6))))) (and (and (= (+ (- 1.0) (+ 1.0 (* v3 v6))) 0.0) (<= 0.0 v36)) (<= v36 0.0)))))
(define-fun t113 () Bool (or (and (< v41 (+ (- 1.0) (* (* (* 2.0 v1) v3) v6))) (< (+ (- 1.0) (* (* (* 2.0 v1) v3) v6)) (* v41 (* (* (* 2.0 v1) v3) v6)))) (and (and (= (+ (- 1.0) (* (* (* 2.0 v1) v3) v6)) 0.0) (<= 0.0 v41)) (<= v41 0.0))))
(assert t48)
; True facts about the terms that the other variables stand for:
(assert (or (not (< 0.0 (+ 1.0 (* v3 v6)))) (or (or (and (< 0.0 v36) (< 1.0 (+ 1.0 (* v3 v6)))) (and (< v36 0.0) (< (+ 1.0 (* v3 v6)) 1.0))) (and (= v36 0.0) (= (+ 1.0 (* v3 v6)) 1.0)))))
(assert t74)
(assert (or (not (and (< 0.0 (+ 1.0 (* v3 v6))) (< 0.0 (* (* (* 2.0 v1) v3) v6)))) t89))
(assert t102)
(assert (or (not (< 0.0 (* (* (* 2.0 v1) v3) v6))) t113))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 6 cannot fail.
(declare-const v1 Real) ; d
(declare-const v3 Real) ; horizon
(declare-const v6 Real) ; episodes
(declare-const v9 Real) ; rarity
(declare-const v12 Real) ; ratio
(declare-const v15 Real) ; x
(declare-const v19 Real) ; count
(declare-const v22 Real) ; log_0
(declare-const v25 Real) ; log_1
(declare-const v28 Real) ; log_2
(declare-const v31 Real) ; log_3
(declare-const v36 Real) ; log(((1 + episodes) * horizon))
(declare-const v37 Real) ; log((1 + episodes))
(declare-const v40 Real) ; log(((1 + episodes) * rarity))
(declare-const v46 Real) ; log((((2 * d) * horizon) * episodes))
(define-fun t59 () Bool (and (not (<= (+ (+ v36 v37) v40) (+ v46 (* 2.0 v40)))) (and (and (and (< 0.0 (* (+ 1.0 v6) v3)) (< 0.0 (+ 1.0 v6))) (< 0.0 (* (+ 1.0 v6) v9))) (and (< 0.0 (* (* (* 2.0 v1) v3) v6)) (< 0.0 (* (+ 1.0 v6) v9))))))
(define-fun t60 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (<= 1.0 v9)) (<= 1.0 v12)) (<= 1.0 v15)) (<= 0.0 v19)) (<= 0.0 v22)) (<= 0.0 v25)) (<= 0.0 v28)) (<= 0.0 v31)) t59))
(define-fun t112 () Bool (or (not (< 0.0 (* (* (* 2.0 v1) v3) v6))) (or (or (and (< 0.0 v46) (< 1.0 (* (* (* 2.0 v1) v3) v6))) (and (< v46 0.0) (< (* (* (* 2.0 v1) v3) v6) 1.0))) (and (= v46 0.0) (= (* (* (* 2.0 v1) v3) v6) 1.0)))))
(define-fun t127 () Bool (or (or (and (< 0.0 (+ v36 (* (- 1.0) v37))) (< (+ 1.0 v6) (* (+ 1.0 v6) v3))) (and (< (+ v36 (* (- 1.0) v37)) 0.0) (< (* (+ 1.0 v6) v3) (+ 1.0 v6)))) (and (= (+ v36 (* (- 1.0) v37)) 0.0) (= (* (+ 1.0 v6) v3) (+ 1.0 v6)))))
(define-fun t143 () Bool (or (or (and (< 0.0 (+ v36 (* (- 1.0) v40))) (< (* (+ 1.0 v6) v9) (* (+ 1.0 v6) v3))) (and (< (+ v36 (* (- 1.0) v40)) 0.0) (< (* (+ 1.0 v6) v3) (* (+ 1.0 v6) v9)))) (and (= (+ v36 (* (- 1.0) v40)) 0.0) (= (* (+ 1.0 v6) v3) (* (+ 1.0 v6) v9)))))
(define-fun t159 () Bool (or (or (and (< 0.0 (+ v36 (* (- 1.0) v46))) (< (* (* (* 2.0 v1) v3) v6) (* (+ 1.0 v6) v3))) (and (< (+ v36 (* (- 1.0) v46)) 0.0) (< (* (+ 1.0 v6) v3) (* (* (* 2.0 v1) v3) v6)))) (and (= (+ v36 (* (- 1.0) v46)) 0.0) (= (* (+ 1.0 v6) v3) (* (* (* 2.0 v1) v3) v6)))))
(define-fun t174 () Bool (or (or (and (< 0.0 (+ v37 (* (- 1.0) v40))) (< (* (+ 1.0 v6) v9) (+ 1.0 v6))) (and (< (+ v37 (* (- 1.0) v40)) 0.0) (< (+ 1.0 v6) (* (+ 1.0 v6) v9)))) (and (= (+ v37 (* (- 1.0) v40)) 0.0) (= (+ 1.0 v6) (* (+ 1.0 v6) v9)))))
(define-fun t189 () Bool (or (or (and (< 0.0 (+ v37 (* (- 1.0) v46))) (< (* (* (* 2.0 v1) v3) v6) (+ 1.0 v6))) (and (< (+ v37 (* (- 1.0) v46)) 0.0) (< (+ 1.0 v6) (* (* (* 2.0 v1) v3) v6)))) (and (= (+ v37 (* (- 1.0) v46)) 0.0) (= (+ 1.0 v6) (* (* (* 2.0 v1) v3) v6)))))
(define-fun t204 () Bool (or (or (and (< 0.0 (+ v40 (* (- 1.0) v46))) (< (* (* (* 2.0 v1) v3) v6) (* (+ 1.0 v6) v9))) (and (< (+ v40 (* (- 1.0) v46)) 0.0) (< (* (+ 1.0 v6) v9) (* (* (* 2.0 v1) v3) v6)))) (and (= (+ v40 (* (- 1.0) v46)) 0.0) (= (* (+ 1.0 v6) v9) (* (* (* 2.0 v1) v3) v6)))))
(define-fun t217 () Bool (or (not (< 0.0 (* (+ 1.0 v6) v3))) (or (and (< v36 (+ (- 1.0) (* (+ 1.0 v6) v3))) (< (+ (- 1.0) (* (+ 1.0 v6) v3)) (* v36 (* (+ 1.0 v6) v3)))) (and (and (= (+ (- 1.0) (* (+ 1.0 v6) v3)) 0.0) (<= 0.0 v36)) (<= v36 0.0)))))
(define-fun t241 () Bool (or (not (< 0.0 (* (+ 1.0 v6) v9))) (or (and (< v40 (+ (- 1.0) (* (+ 1.0 v6) v9))) (< (+ (- 1.0) (* (+ 1.0 v6) v9)) (* v40 (* (+ 1.0 v6) v9)))) (and (and (= (+ (- 1.0) (* (+ 1.0 v6) v9)) 0.0) (<= 0.0 v40)) (<= v40 0.0)))))
(define-fun t252 () Bool (or (and (< v46 (+ (- 1.0) (* (* (* 2.0 v1) v3) v6))) (< (+ (- 1.0) (* (* (* 2.0 v1) v3) v6)) (* v46 (* (* (* 2.0 v1) v3) v6)))) (and (and (= (+ (- 1.0) (* (* (* 2.0 v1) v3) v6)) 0.0) (<= 0.0 v46)) (<= v46 0.0))))
(assert t60)
; True facts about the terms that the other variables stand for:
(assert (or (not (< 0.0 (* (+ 1.0 v6) v3))) (or (or (and (< 0.0 v36) (< 1.0 (* (+ 1.0 v6) v3))) (and (< v36 0.0) (< (* (+ 1.0 v6) v3) 1.0))) (and (= v36 0.0) (= (* (+ 1.0 v6) v3) 1.0)))))
(assert (or (not (< 0.0 (+ 1.0 v6))) (or (or (and (< 0.0 v37) (< 1.0 (+ 1.0 v6))) (and (< v37 0.0) (< (+ 1.0 v6) 1.0))) (and (= v37 0.0) (= (+ 1.0 v6) 1.0)))))
(assert (or (not (< 0.0 (* (+ 1.0 v6) v9))) (or (or (and (< 0.0 v40) (< 1.0 (* (+ 1.0 v6) v9))) (and (< v40 0.0) (< (* (+ 1.0 v6) v9) 1.0))) (and (= v40 0.0) (= (* (+ 1.0 v6) v9) 1.0)))))
(assert t112)
(assert (or (not (and (< 0.0 (* (+ 1.0 v6) v3)) (< 0.0 (+ 1.0 v6)))) t127))
(assert (or (not (and (< 0.0 (* (+ 1.0 v6) v3)) (< 0.0 (* (+ 1.0 v6) v9)))) t143))
(assert (or (not (and (< 0.0 (* (+ 1.0 v6) v3)) (< 0.0 (* (* (* 2.0 v1) v3) v6)))) t159))
(assert (or (not (and (< 0.0 (+ 1.0 v6)) (< 0.0 (* (+ 1.0 v6) v9)))) t174))
(assert (or (not (and (< 0.0 (+ 1.0 v6)) (< 0.0 (* (* (* 2.0 v1) v3) v6)))) t189))
(assert (or (not (and (< 0.0 (* (+ 1.0 v6) v9)) (< 0.0 (* (* (* 2.0 v1) v3) v6)))) t204))
(assert t217)
(assert (or (not (< 0.0 (+ 1.0 v6))) (or (and (< v37 (+ (- 1.0) (+ 1.0 v6))) (< (+ (- 1.0) (+ 1.0 v6)) (* v37 (+ 1.0 v6)))) (and (and (= (+ (- 1.0) (+ 1.0 v6)) 0.0) (<= 0.0 v37)) (<= v37 0.0)))))
(assert t241)
(assert (or (not (< 0.0 (* (* (* 2.0 v1) v3) v6))) t252))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 7 cannot fail.
(declare-const v1 Real) ; d
(declare-const v3 Real) ; horizon
(declare-const v6 Real) ; episodes
(declare-const v9 Real) ; rarity
(declare-const v12 Real) ; ratio
(declare-const v15 Real) ; x
(declare-const v19 Real) ; count
(declare-const v22 Real) ; log_0
(declare-const v25 Real) ; log_1
(declare-const v28 Real) ; log_2
(declare-const v31 Real) ; log_3
(declare-const v48 Real) ; (horizon / ratio)
(define-fun t60 () Bool (and (and (and (and (and (and (<= (/ 69.0 100.0) v22) (<= (/ 69.0 100.0) v25)) (<= 0.0 v28)) (<= 0.0 v31)) (<= v28 v22)) (<= v31 (+ v22 (* 2.0 v25)))) (not (<= (* 82800.0 (* 1.0 v48 v48)) (* (* (* 60000.0 (* 1.0 v1 v1 v1)) (* 1.0 v3 v3 v3 v3)) (+ v22 v25))))))
(define-fun t64 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (<= 1.0 v9)) (<= 1.0 v12)) (<= 1.0 v15)) (<= 0.0 v19)) (<= 0.0 v22)) (<= 0.0 v25)) (<= 0.0 v28)) (<= 0.0 v31)) (and t60 (not (= v12 0.0)))))
(assert t64)
; True facts about the terms that the other variables stand for:
(assert (or (not (not (= v12 0.0))) (= (* v48 v12) v3)))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 8 cannot fail.
(declare-const v1 Real) ; d
(declare-const v3 Real) ; horizon
(declare-const v6 Real) ; episodes
(declare-const v9 Real) ; rarity
(declare-const v12 Real) ; ratio
(declare-const v15 Real) ; x
(declare-const v19 Real) ; count
(declare-const v22 Real) ; log_0
(declare-const v25 Real) ; log_1
(declare-const v28 Real) ; log_2
(declare-const v31 Real) ; log_3
(declare-const v52 Real) ; (((2 * count) * horizon^3) * log_1)^(1/2)
(define-fun t64 () Bool (and (and (and (and (and (and (<= (/ 69.0 100.0) v22) (<= (/ 69.0 100.0) v25)) (<= 0.0 v28)) (<= 0.0 v31)) (<= v28 v22)) (<= v31 (+ v22 (* 2.0 v25)))) (not (<= (* 60000.0 (* 1.0 v52 v52)) (* (* 2.0 v19) (* (* (* 60000.0 (* 1.0 v1 v1 v1)) (* 1.0 v3 v3 v3 v3)) (+ v22 v25)))))))
(define-fun t67 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (<= 1.0 v9)) (<= 1.0 v12)) (<= 1.0 v15)) (<= 0.0 v19)) (<= 0.0 v22)) (<= 0.0 v25)) (<= 0.0 v28)) (<= 0.0 v31)) (and t64 (<= 0.0 (* (* (* 2.0 v19) (* 1.0 v3 v3 v3)) v25)))))
(assert t67)
; True facts about the terms that the other variables stand for:
(assert (or (not (<= 0.0 (* (* (* 2.0 v19) (* 1.0 v3 v3 v3)) v25))) (and (<= 0.0 v52) (= (* 1.0 v52 v52) (* (* (* 2.0 v19) (* 1.0 v3 v3 v3)) v25)))))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 9 cannot fail.
(declare-const v1 Real) ; d
(declare-const v3 Real) ; horizon
(declare-const v6 Real) ; episodes
(declare-const v9 Real) ; rarity
(declare-const v12 Real) ; ratio
(declare-const v15 Real) ; x
(declare-const v19 Real) ; count
(declare-const v22 Real) ; log_0
(declare-const v25 Real) ; log_1
(declare-const v28 Real) ; log_2
(declare-const v31 Real) ; log_3
(declare-const v53 Real) ; (log_0 + log_1)^(1/2)
(declare-const v59 Real) ; log((1 + count))
(declare-const v61 Real) ; (((2 * count) * d) * log((1 + count)))^(1/2)
(define-fun t74 () Bool (<= (* 60000.0 (* 1.0 (* (* (* 2.0 v3) (* (* (* 78.0 v1) v3) v53)) v61) (* (* (* 2.0 v3) (* (* (* 78.0 v1) v3) v53)) v61))) (* (* (* 48672.0 v19) (* (* (* 60000.0 (* 1.0 v1 v1 v1)) (* 1.0 v3 v3 v3 v3)) (+ v22 v25))) v59)))
(define-fun t83 () Bool (and (and (and (and (and (and (and (<= (/ 69.0 100.0) v22) (<= (/ 69.0 100.0) v25)) (<= 0.0 v28)) (<= 0.0 v31)) (<= v28 v22)) (<= v31 (+ v22 (* 2.0 v25)))) (not t74)) (and (and (<= 0.0 (+ v22 v25)) (and (< 0.0 (+ 1.0 v19)) (<= 0.0 (* (* (* 2.0 v19) v1) v59)))) (< 0.0 (+ 1.0 v19)))))
(define-fun t84 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (<= 1.0 v9)) (<= 1.0 v12)) (<= 1.0 v15)) (<= 0.0 v19)) (<= 0.0 v22)) (<= 0.0 v25)) (<= 0.0 v28)) (<= 0.0 v31)) t83))
(assert t84)
; True facts about the terms that the other variables stand for:
(assert (or (not (< 0.0 (+ 1.0 v19))) (or (or (and (< 0.0 v59) (< 1.0 (+ 1.0 v19))) (and (< v59 0.0) (< (+ 1.0 v19) 1.0))) (and (= v59 0.0) (= (+ 1.0 v19) 1.0)))))
(assert (or (not (< 0.0 (+ 1.0 v19))) (or (and (< v59 (+ (- 1.0) (+ 1.0 v19))) (< (+ (- 1.0) (+ 1.0 v19)) (* v59 (+ 1.0 v19)))) (and (and (= (+ (- 1.0) (+ 1.0 v19)) 0.0) (<= 0.0 v59)) (<= v59 0.0)))))
(assert (or (not (<= 0.0 (+ v22 v25))) (and (<= 0.0 v53) (= (* 1.0 v53 v53) (+ v22 v25)))))
(assert (or (not (<= 0.0 (* (* (* 2.0 v19) v1) v59))) (and (<= 0.0 v61) (= (* 1.0 v61 v61) (* (* (* 2.0 v19) v1) v59)))))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 10 cannot fail.
(declare-const v1 Real) ; d
(declare-const v3 Real) ; horizon
(declare-const v6 Real) ; episodes
(declare-const v9 Real) ; rarity
(declare-const v12 Real) ; ratio
(declare-const v15 Real) ; x
(declare-const v19 Real) ; count
(declare-const v22 Real) ; log_0
(declare-const v25 Real) ; log_1
(declare-const v28 Real) ; log_2
(declare-const v31 Real) ; log_3
(declare-const v34 Real) ; term_0
(declare-const v35 Real) ; term_1
(define-fun t49 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (<= 1.0 v9)) (<= 1.0 v12)) (<= 1.0 v15)) (<= 0.0 v19)) (<= 0.0 v22)) (<= 0.0 v25)) (<= 0.0 v28)) (<= 0.0 v31)) (and (<= v19 (+ v34 v35)) (not (<= (* 1.0 v19 v19) (+ (* 601.0 (* 1.0 v34 v34)) (* (/ 601.0 600.0) (* 1.0 v35 v35))))))))
(assert t49)
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 11 cannot fail.
(declare-const v1 Real) ; d
(declare-const v3 Real) ; horizon
(declare-const v6 Real) ; episodes
(declare-const v9 Real) ; rarity
(declare-const v12 Real) ; ratio
(declare-const v15 Real) ; x
(declare-const v19 Real) ; count
(declare-const v22 Real) ; log_0
(declare-const v25 Real) ; log_1
(declare-const v28 Real) ; log_2
(declare-const v31 Real) ; log_3
(declare-const v35 Real) ; term_0
(declare-const v42 Real) ; term_1
(declare-const v49 Real) ; log((1 + count))
(define-fun t60 () Bool (and (and (<= (* 60000.0 (* 1.0 v35 v35)) (* (* 2.0 v19) v15)) (<= (* 60000.0 (* 1.0 v42 v42)) (* (* (* 48672.0 v19) v15) v49))) (<= (* 1.0 v19 v19) (+ (* 601.0 (* 1.0 v35 v35)) (* (/ 601.0 600.0) (* 1.0 v42 v42))))))
(define-fun t78 () Bool (and (or (< 0.0 (+ 1.0 v19)) (or (not (<= (* 60000.0 (* 1.0 v35 v35)) (* (* 2.0 v19) v15))) (and (< 0.0 (+ 1.0 v19)) (not (<= (* 60000.0 (* 1.0 v42 v42)) (* (* (* 48672.0 v19) v15) v49)))))) (not (and (<= (* 60000.0 (* 1.0 v35 v35)) (* (* 2.0 v19) v15)) (<= (* 60000.0 (* 1.0 v42 v42)) (* (* (* 48672.0 v19) v15) v49))))))
(define-fun t81 () Bool (or (or (< 0.0 (+ 1.0 v19)) (or (not (<= (* 60000.0 (* 1.0 v35 v35)) (* (* 2.0 v19) v15))) (and (< 0.0 (+ 1.0 v19)) (not (<= (* 60000.0 (* 1.0 v42 v42)) (* (* (* 48672.0 v19) v15) v49)))))) (or t78 (not (<= (* 1.0 v19 v19) (+ (* 601.0 (* 1.0 v35 v35)) (* (/ 601.0 600.0) (* 1.0 v42 v42))))))))
(define-fun t84 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (<= 1.0 v9)) (<= 1.0 v12)) (<= 1.0 v15)) (<= 0.0 v19)) (<= 0.0 v22)) (<= 0.0 v25)) (<= 0.0 v28)) (<= 0.0 v31)) (and (and (and t60 (not (<= v19 (* (/ 1.0 60000.0) (* v15 (+ 1202.0 (* (/ 1218828.0 25.0) v49))))))) t81) (< 0.0 (+ 1.0 v19)))))
(assert t84)
; True facts about the terms that the other variables stand for:
(assert (or (not (< 0.0 (+ 1.0 v19))) (or (or (and (< 0.0 v49) (< 1.0 (+ 1.0 v19))) (and (< v49 0.0) (< (+ 1.0 v19) 1.0))) (and (= v49 0.0) (= (+ 1.0 v19) 1.0)))))
(assert (or (not (< 0.0 (+ 1.0 v19))) (or (and (< v49 (+ (- 1.0) (+ 1.0 v19))) (< (+ (- 1.0) (+ 1.0 v19)) (* v49 (+ 1.0 v19)))) (and (and (= (+ (- 1.0) (+ 1.0 v19)) 0.0) (<= 0.0 v49)) (<= v49 0.0)))))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 12 cannot fail.
(declare-const v1 Real) ; d
(declare-const v3 Real) ; horizon
(declare-const v6 Real) ; episodes
(declare-const v9 Real) ; rarity
(declare-const v12 Real) ; ratio
(declare-const v15 Real) ; x
(declare-const v19 Real) ; count
(declare-const v22 Real) ; log_0
(declare-const v25 Real) ; log_1
(declare-const v28 Real) ; log_2
(declare-const v31 Real) ; log_3
(declare-const v40 Real) ; log((1 + count))
(declare-const v47 Real) ; log(x)
(define-fun t58 () Bool (and (and (and (<= 82800.0 v15) (<= v19 (* (/ 1.0 60000.0) (* v15 (+ 1202.0 (* (/ 1218828.0 25.0) v40)))))) (not (<= v19 (* v15 v47)))) (or (< 0.0 (+ 1.0 v19)) (or (not (<= 82800.0 v15)) (and (< 0.0 (+ 1.0 v19)) (not (<= v19 (* (/ 1.0 60000.0) (* v15 (+ 1202.0 (* (/ 1218828.0 25.0) v40)))))))))))
(define-fun t61 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (<= 1.0 v9)) (<= 1.0 v12)) (<= 1.0 v15)) (<= 0.0 v19)) (<= 0.0 v22)) (<= 0.0 v25)) (<= 0.0 v28)) (<= 0.0 v31)) (and t58 (< 0.0 v15))))
(define-fun t104 () Bool (or (not (and (< 0.0 (+ 1.0 v19)) (< 0.0 v15))) (or (or (and (< 0.0 (+ v40 (* (- 1.0) v47))) (< v15 (+ 1.0 v19))) (and (< (+ v40 (* (- 1.0) v47)) 0.0) (< (+ 1.0 v19) v15))) (and (= (+ v40 (* (- 1.0) v47)) 0.0) (= (+ 1.0 v19) v15)))))
(define-fun t148 () Bool (or (and (< (* 80000.0 (+ (- (/ 5644891.0 500000.0)) v40)) (+ (- 80000.0) (+ 1.0 v19))) (< (+ (- 80000.0) (+ 1.0 v19)) (* (+ (- (/ 11289781.0 1000000.0)) v40) (+ 1.0 v19)))) (and (and (= (+ (- 80000.0) (+ 1.0 v19)) 0.0) (<= (/ 11289781.0 1000000.0) v40)) (<= v40 (/ 5644891.0 500000.0)))))
(define-fun t169 () Bool (or (and (< (* 4000.0 (+ (- (/ 165881.0 20000.0)) v40)) (+ (- 4000.0) (+ 1.0 v19))) (< (+ (- 4000.0) (+ 1.0 v19)) (* (+ (- (/ 8294049.0 1000000.0)) v40) (+ 1.0 v19)))) (and (and (= (+ (- 4000.0) (+ 1.0 v19)) 0.0) (<= (/ 8294049.0 1000000.0) v40)) (<= v40 (/ 165881.0 20000.0)))))
(define-fun t184 () Bool (or (and (< (* 80000.0 (+ (- (/ 5644891.0 500000.0)) v47)) (+ (- 80000.0) v15)) (< (+ (- 80000.0) v15) (* (+ (- (/ 11289781.0 1000000.0)) v47) v15))) (and (and (= (+ (- 80000.0) v15) 0.0) (<= (/ 11289781.0 1000000.0) v47)) (<= v47 (/ 5644891.0 500000.0)))))
(define-fun t199 () Bool (or (and (< (* 4000.0 (+ (- (/ 165881.0 20000.0)) v47)) (+ (- 4000.0) v15)) (< (+ (- 4000.0) v15) (* (+ (- (/ 8294049.0 1000000.0)) v47) v15))) (and (and (= (+ (- 4000.0) v15) 0.0) (<= (/ 8294049.0 1000000.0) v47)) (<= v47 (/ 165881.0 20000.0)))))
(define-fun t213 () Bool (or (and (< (* (+ v40 (* (- 1.0) v47)) v15) (+ (+ 1.0 v19) (* (- 1.0) v15))) (< (+ (+ 1.0 v19) (* (- 1.0) v15)) (* (+ v40 (* (- 1.0) v47)) (+ 1.0 v19)))) (and (and (= (+ (+ 1.0 v19) (* (- 1.0) v15)) 0.0) (<= 0.0 (+ v40 (* (- 1.0) v47)))) (<= (+ v40 (* (- 1.0) v47)) 0.0))))
(define-fun t234 () Bool (or (and (< (* 3000000.0 (+ (- (/ 14914123.0 1000000.0)) v40)) (+ (- 3000000.0) (+ 1.0 v19))) (< (+ (- 3000000.0) (+ 1.0 v19)) (* (+ (- (/ 7457061.0 500000.0)) v40) (+ 1.0 v19)))) (and (and (= (+ (- 3000000.0) (+ 1.0 v19)) 0.0) (<= (/ 7457061.0 500000.0) v40)) (<= v40 (/ 14914123.0 1000000.0)))))
(define-fun t255 () Bool (or (and (< (* 20000000.0 (+ (- (/ 16811243.0 1000000.0)) v40)) (+ (- 20000000.0) (+ 1.0 v19))) (< (+ (- 20000000.0) (+ 1.0 v19)) (* (+ (- (/ 8405621.0 500000.0)) v40) (+ 1.0 v19)))) (and (and (= (+ (- 20000000.0) (+ 1.0 v19)) 0.0) (<= (/ 8405621.0 500000.0) v40)) (<= v40 (/ 16811243.0 1000000.0)))))
(define-fun t276 () Bool (or (and (< (* 220000.0 (+ (- (/ 1230138283.0 100000000.0)) v47)) (+ (- 220000.0) v15)) (< (+ (- 220000.0) v15) (* (+ (- (/ 615069141.0 50000000.0)) v47) v15))) (and (and (= (+ (- 220000.0) v15) 0.0) (<= (/ 615069141.0 50000000.0) v47)) (<= v47 (/ 1230138283.0 100000000.0)))))
(define-fun t291 () Bool (and (< (* 10.0 (* (+ (- (/ 1151293.0 500000.0)) (+ v40 (* (- 1.0) v47))) v15)) (+ (+ 1.0 v19) (* (- 1.0) (* 10.0 v15)))) (< (+ (+ 1.0 v19) (* (- 1.0) (* 10.0 v15))) (* (+ (- (/ 460517.0 200000.0)) (+ v40 (* (- 1.0) v47))) (+ 1.0 v19)))))
(define-fun t300 () Bool (or (not (and (< 0.0 (+ 1.0 v19)) (< 0.0 v15))) (or t291 (and (and (= (+ (+ 1.0 v19) (* (- 1.0) (* 10.0 v15))) 0.0) (<= (/ 460517.0 200000.0) (+ v40 (* (- 1.0) v47)))) (<= (+ v40 (* (- 1.0) v47)) (/ 1151293.0 500000.0))))))
(define-fun t314 () Bool (and (< (* 50.0 (* (+ (- (/ 489003.0 125000.0)) (+ v40 (* (- 1.0) v47))) v15)) (+ (+ 1.0 v19) (* (- 1.0) (* 50.0 v15)))) (< (+ (+ 1.0 v19) (* (- 1.0) (* 50.0 v15))) (* (+ (- (/ 3912023.0 1000000.0)) (+ v40 (* (- 1.0) v47))) (+ 1.0 v19)))))
(define-fun t323 () Bool (or (not (and (< 0.0 (+ 1.0 v19)) (< 0.0 v15))) (or t314 (and (and (= (+ (+ 1.0 v19) (* (- 1.0) (* 50.0 v15))) 0.0) (<= (/ 3912023.0 1000000.0) (+ v40 (* (- 1.0) v47)))) (<= (+ v40 (* (- 1.0) v47)) (/ 489003.0 125000.0))))))
(assert t61)
; True facts about the terms that the other variables stand for:
(assert (or (not (< 0.0 (+ 1.0 v19))) (or (or (and (< 0.0 v40) (< 1.0 (+ 1.0 v19))) (and (< v40 0.0) (< (+ 1.0 v19) 1.0))) (and (= v40 0.0) (= (+ 1.0 v19) 1.0)))))
(assert (or (not (< 0.0 v15)) (or (or (and (< 0.0 v47) (< 1.0 v15)) (and (< v47 0.0) (< v15 1.0))) (and (= v47 0.0) (= v15 1.0)))))
(assert t104)
(assert (or (not (< 0.0 (+ 1.0 v19))) (or (and (< v40 (+ (- 1.0) (+ 1.0 v19))) (< (+ (- 1.0) (+ 1.0 v19)) (* v40 (+ 1.0 v19)))) (and (and (= (+ (- 1.0) (+ 1.0 v19)) 0.0) (<= 0.0 v40)) (<= v40 0.0)))))
(assert (or (not (< 0.0 v15)) (or (and (< v47 (+ (- 1.0) v15)) (< (+ (- 1.0) v15) (* v47 v15))) (and (and (= (+ (- 1.0) v15) 0.0) (<= 0.0 v47)) (<= v47 0.0)))))
(assert (or (not (< 0.0 (+ 1.0 v19))) t148))
(assert (or (not (< 0.0 (+ 1.0 v19))) t169))
(assert (or (not (< 0.0 v15)) t184))
(assert (or (not (< 0.0 v15)) t199))
(assert (or (not (and (< 0.0 (+ 1.0 v19)) (< 0.0 v15))) t213))
(assert (or (not (< 0.0 (+ 1.0 v19))) t234))
(assert (or (not (< 0.0 (+ 1.0 v19))) t255))
(assert (or (not (< 0.0 v15)) t276))
(assert t300)
(assert t323)
(check-sat-using (using-params qfnra-nlsat))

; Written by linrl: 10b316cb24c33eb5
