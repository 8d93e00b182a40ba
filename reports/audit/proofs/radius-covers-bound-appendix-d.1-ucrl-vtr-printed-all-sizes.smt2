; Each obligation is proved by the answer unsat. To check them all: z3 FILE

; No root, log, quotient or power leaves its domain.
(declare-const v1 Real) ; d
(declare-const v3 Real) ; horizon
(declare-const v6 Real) ; k
(declare-const v9 Real) ; rarity
(declare-const v12 Real) ; weight_bound
(declare-const v16 Real) ; inner
(declare-const v19 Real) ; log_0
(declare-const v22 Real) ; log_1
(declare-const v25 Real) ; log_2
(declare-const v28 Real) ; log_3
(declare-const v48 Real) ; ((k * horizon^3) / (horizon^2 * d))
(define-fun t55 () Bool (and (and (and (< 0.0 (+ 1.0 (* v3 v6))) (and (and (< 0.0 (* (+ 1.0 v6) v3)) (< 0.0 (+ 1.0 v6))) (< 0.0 v9))) (and (and (not (= (* (* 1.0 v3 v3) v1) 0.0)) (< 0.0 (+ v3 v48))) (< 0.0 v9))) (and (and (and (not (= (* (* 1.0 v3 v3) v1) 0.0)) (< 0.0 (+ v3 v48))) (< 0.0 v9)) (and (and (< 0.0 (* (+ 1.0 v6) v3)) (< 0.0 (+ 1.0 v6))) (< 0.0 v9)))))
(define-fun t75 () Bool (and (and (and (and (and (and (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (<= 1.0 v9)) (<= 1.0 v12)) (<= 0.0 v16)) (<= 0.0 v19)) (<= 0.0 v22)) (<= 0.0 v25)) (<= 0.0 v28)) (not (and t55 (or (not (and (and (and (<= (/ 69.0 100.0) v25) (<= (/ 69.0 50.0) v28)) (<= 0.0 v16)) (<= v16 v28))) (and (and (<= 0.0 (* v1 v16)) (<= 0.0 (* (* 1.0 v3 v3) v1))) (<= 0.0 (* v1 v25))))))))
(assert t75)
; True facts about the terms that the other variables stand for:
(assert (or (not (not (= (* (* 1.0 v3 v3) v1) 0.0))) (= (* v48 (* (* 1.0 v3 v3) v1)) (* v6 (* 1.0 v3 v3 v3)))))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 1 cannot fail.
(declare-const v1 Real) ; d
(declare-const v3 Real) ; horizon
(declare-const v6 Real) ; k
(declare-const v9 Real) ; rarity
(declare-const v12 Real) ; weight_bound
(declare-const v16 Real) ; inner
(declare-const v19 Real) ; log_0
(declare-const v22 Real) ; log_1
(declare-const v25 Real) ; log_2
(declare-const v28 Real) ; log_3
(declare-const v34 Real) ; log((1 + (horizon * k)))
(define-fun t39 () Bool (and (and (and (and (and (and (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (<= 1.0 v9)) (<= 1.0 v12)) (<= 0.0 v16)) (<= 0.0 v19)) (<= 0.0 v22)) (<= 0.0 v25)) (<= 0.0 v28)) (and (not (<= (/ 69.0 100.0) v34)) (< 0.0 (+ 1.0 (* v3 v6))))))
(define-fun t65 () Bool (or (not (< 0.0 (+ 1.0 (* v3 v6)))) (or (and (< v34 (+ (- 1.0) (+ 1.0 (* v3 v6)))) (< (+ (- 1.0) (+ 1.0 (* v3 v6))) (* v34 (+ 1.0 (* v3 v6))))) (and (and (= (+ (- 1.0) (+ 1.0 (* v3 v6))) 0.0) (<= 0.0 v34)) (<= v34 0.0)))))
(define-fun t82 () Bool (and (<= (* v34 (+ 2.0 (* 4.0 (+ 1.0 (* v3 v6))))) (* (+ (- 1.0) (+ 1.0 (* v3 v6))) (+ 5.0 (+ 1.0 (* v3 v6))))) (<= (* (+ (- 1.0) (+ 1.0 (* v3 v6))) (+ 1.0 (* 5.0 (+ 1.0 (* v3 v6))))) (* (* v34 (+ 1.0 (* v3 v6))) (+ 4.0 (* 2.0 (+ 1.0 (* v3 v6))))))))
(define-fun t99 () Bool (or (not (<= 0.0 v34)) (<= 0.0 (+ (* v34 (+ 1.0 (+ (* 1.0 (+ 1.0 (* v3 v6)) (+ 1.0 (* v3 v6))) (* 4.0 (+ 1.0 (* v3 v6)))))) (* (- 1.0) (* 3.0 (+ (- 1.0) (* 1.0 (+ 1.0 (* v3 v6)) (+ 1.0 (* v3 v6))))))))))
(define-fun t103 () Bool (or (not (<= v34 0.0)) (<= (+ (* v34 (+ 1.0 (+ (* 1.0 (+ 1.0 (* v3 v6)) (+ 1.0 (* v3 v6))) (* 4.0 (+ 1.0 (* v3 v6)))))) (* (- 1.0) (* 3.0 (+ (- 1.0) (* 1.0 (+ 1.0 (* v3 v6)) (+ 1.0 (* v3 v6))))))) 0.0)))
(assert t39)
; True facts about the terms that the other variables stand for:
(assert (or (not (< 0.0 (+ 1.0 (* v3 v6)))) (or (or (and (< 0.0 v34) (< 1.0 (+ 1.0 (* v3 v6)))) (and (< v34 0.0) (< (+ 1.0 (* v3 v6)) 1.0))) (and (= v34 0.0) (= (+ 1.0 (* v3 v6)) 1.0)))))
(assert t65)
(assert (or (not (< 0.0 (+ 1.0 (* v3 v6)))) (and (and (and t82 (<= (* (* 1.0 v34 v34) (+ 1.0 (* v3 v6))) (* 1.0 (+ (- 1.0) (+ 1.0 (* v3 v6))) (+ (- 1.0) (+ 1.0 (* v3 v6)))))) t99) t103)))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 2 cannot fail.
(declare-const v1 Real) ; d
(declare-const v3 Real) ; horizon
(declare-const v6 Real) ; k
(declare-const v9 Real) ; rarity
(declare-const v12 Real) ; weight_bound
(declare-const v16 Real) ; inner
(declare-const v19 Real) ; log_0
(declare-const v22 Real) ; log_1
(declare-const v25 Real) ; log_2
(declare-const v28 Real) ; log_3
(declare-const v34 Real) ; log(((1 + k) * horizon))
(declare-const v35 Real) ; log((1 + k))
(declare-const v37 Real) ; log(rarity)
(define-fun t47 () Bool (and (and (and (and (and (and (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (<= 1.0 v9)) (<= 1.0 v12)) (<= 0.0 v16)) (<= 0.0 v19)) (<= 0.0 v22)) (<= 0.0 v25)) (<= 0.0 v28)) (and (not (<= (/ 69.0 50.0) (+ (+ v34 v35) v37))) (and (and (< 0.0 (* (+ 1.0 v6) v3)) (< 0.0 (+ 1.0 v6))) (< 0.0 v9)))))
(define-fun t101 () Bool (or (or (and (< 0.0 (+ v34 (* (- 1.0) v35))) (< (+ 1.0 v6) (* (+ 1.0 v6) v3))) (and (< (+ v34 (* (- 1.0) v35)) 0.0) (< (* (+ 1.0 v6) v3) (+ 1.0 v6)))) (and (= (+ v34 (* (- 1.0) v35)) 0.0) (= (* (+ 1.0 v6) v3) (+ 1.0 v6)))))
(define-fun t118 () Bool (or (not (and (< 0.0 (* (+ 1.0 v6) v3)) (< 0.0 v9))) (or (or (and (< 0.0 (+ v34 (* (- 1.0) v37))) (< v9 (* (+ 1.0 v6) v3))) (and (< (+ v34 (* (- 1.0) v37)) 0.0) (< (* (+ 1.0 v6) v3) v9))) (and (= (+ v34 (* (- 1.0) v37)) 0.0) (= (* (+ 1.0 v6) v3) v9)))))
(define-fun t133 () Bool (or (not (and (< 0.0 (+ 1.0 v6)) (< 0.0 v9))) (or (or (and (< 0.0 (+ v35 (* (- 1.0) v37))) (< v9 (+ 1.0 v6))) (and (< (+ v35 (* (- 1.0) v37)) 0.0) (< (+ 1.0 v6) v9))) (and (= (+ v35 (* (- 1.0) v37)) 0.0) (= (+ 1.0 v6) v9)))))
(define-fun t145 () Bool (or (not (< 0.0 (* (+ 1.0 v6) v3))) (or (and (< v34 (+ (- 1.0) (* (+ 1.0 v6) v3))) (< (+ (- 1.0) (* (+ 1.0 v6) v3)) (* v34 (* (+ 1.0 v6) v3)))) (and (and (= (+ (- 1.0) (* (+ 1.0 v6) v3)) 0.0) (<= 0.0 v34)) (<= v34 0.0)))))
(define-fun t186 () Bool (and (<= (* v34 (+ 2.0 (* 4.0 (* (+ 1.0 v6) v3)))) (* (+ (- 1.0) (* (+ 1.0 v6) v3)) (+ 5.0 (* (+ 1.0 v6) v3)))) (<= (* (+ (- 1.0) (* (+ 1.0 v6) v3)) (+ 1.0 (* 5.0 (* (+ 1.0 v6) v3)))) (* (* v34 (* (+ 1.0 v6) v3)) (+ 4.0 (* 2.0 (* (+ 1.0 v6) v3)))))))
(define-fun t203 () Bool (or (not (<= 0.0 v34)) (<= 0.0 (+ (* v34 (+ 1.0 (+ (* 1.0 (* (+ 1.0 v6) v3) (* (+ 1.0 v6) v3)) (* 4.0 (* (+ 1.0 v6) v3))))) (* (- 1.0) (* 3.0 (+ (- 1.0) (* 1.0 (* (+ 1.0 v6) v3) (* (+ 1.0 v6) v3)))))))))
(define-fun t207 () Bool (or (not (<= v34 0.0)) (<= (+ (* v34 (+ 1.0 (+ (* 1.0 (* (+ 1.0 v6) v3) (* (+ 1.0 v6) v3)) (* 4.0 (* (+ 1.0 v6) v3))))) (* (- 1.0) (* 3.0 (+ (- 1.0) (* 1.0 (* (+ 1.0 v6) v3) (* (+ 1.0 v6) v3)))))) 0.0)))
(define-fun t223 () Bool (and (<= (* v35 (+ 2.0 (* 4.0 (+ 1.0 v6)))) (* (+ (- 1.0) (+ 1.0 v6)) (+ 5.0 (+ 1.0 v6)))) (<= (* (+ (- 1.0) (+ 1.0 v6)) (+ 1.0 (* 5.0 (+ 1.0 v6)))) (* (* v35 (+ 1.0 v6)) (+ 4.0 (* 2.0 (+ 1.0 v6)))))))
(define-fun t240 () Bool (and (and t223 (<= (* (* 1.0 v35 v35) (+ 1.0 v6)) (* 1.0 (+ (- 1.0) (+ 1.0 v6)) (+ (- 1.0) (+ 1.0 v6))))) (or (not (<= 0.0 v35)) (<= 0.0 (+ (* v35 (+ 1.0 (+ (* 1.0 (+ 1.0 v6) (+ 1.0 v6)) (* 4.0 (+ 1.0 v6))))) (* (- 1.0) (* 3.0 (+ (- 1.0) (* 1.0 (+ 1.0 v6) (+ 1.0 v6))))))))))
(define-fun t245 () Bool (or (not (< 0.0 (+ 1.0 v6))) (and t240 (or (not (<= v35 0.0)) (<= (+ (* v35 (+ 1.0 (+ (* 1.0 (+ 1.0 v6) (+ 1.0 v6)) (* 4.0 (+ 1.0 v6))))) (* (- 1.0) (* 3.0 (+ (- 1.0) (* 1.0 (+ 1.0 v6) (+ 1.0 v6)))))) 0.0)))))
(define-fun t264 () Bool (and (and (<= (* v37 (+ 2.0 (* 4.0 v9))) (* (+ (- 1.0) v9) (+ 5.0 v9))) (<= (* (+ (- 1.0) v9) (+ 1.0 (* 5.0 v9))) (* (* v37 v9) (+ 4.0 (* 2.0 v9))))) (<= (* (* 1.0 v37 v37) v9) (* 1.0 (+ (- 1.0) v9) (+ (- 1.0) v9)))))
(define-fun t280 () Bool (and (and t264 (or (not (<= 0.0 v37)) (<= 0.0 (+ (* v37 (+ 1.0 (+ (* 1.0 v9 v9) (* 4.0 v9)))) (* (- 1.0) (* 3.0 (+ (- 1.0) (* 1.0 v9 v9)))))))) (or (not (<= v37 0.0)) (<= (+ (* v37 (+ 1.0 (+ (* 1.0 v9 v9) (* 4.0 v9)))) (* (- 1.0) (* 3.0 (+ (- 1.0) (* 1.0 v9 v9))))) 0.0))))
(assert t47)
; True facts about the terms that the other variables stand for:
(assert (or (not (< 0.0 (* (+ 1.0 v6) v3))) (or (or (and (< 0.0 v34) (< 1.0 (* (+ 1.0 v6) v3))) (and (< v34 0.0) (< (* (+ 1.0 v6) v3) 1.0))) (and (= v34 0.0) (= (* (+ 1.0 v6) v3) 1.0)))))
(assert (or (not (< 0.0 (+ 1.0 v6))) (or (or (and (< 0.0 v35) (< 1.0 (+ 1.0 v6))) (and (< v35 0.0) (< (+ 1.0 v6) 1.0))) (and (= v35 0.0) (= (+ 1.0 v6) 1.0)))))
(assert (or (not (< 0.0 v9)) (or (or (and (< 0.0 v37) (< 1.0 v9)) (and (< v37 0.0) (< v9 1.0))) (and (= v37 0.0) (= v9 1.0)))))
(assert (or (not (and (< 0.0 (* (+ 1.0 v6) v3)) (< 0.0 (+ 1.0 v6)))) t101))
(assert t118)
(assert t133)
(assert t145)
(assert (or (not (< 0.0 (+ 1.0 v6))) (or (and (< v35 (+ (- 1.0) (+ 1.0 v6))) (< (+ (- 1.0) (+ 1.0 v6)) (* v35 (+ 1.0 v6)))) (and (and (= (+ (- 1.0) (+ 1.0 v6)) 0.0) (<= 0.0 v35)) (<= v35 0.0)))))
(assert (or (not (< 0.0 v9)) (or (and (< v37 (+ (- 1.0) v9)) (< (+ (- 1.0) v9) (* v37 v9))) (and (and (= (+ (- 1.0) v9) 0.0) (<= 0.0 v37)) (<= v37 0.0)))))
(assert (or (not (< 0.0 (* (+ 1.0 v6) v3))) (and (and (and t186 (<= (* (* 1.0 v34 v34) (* (+ 1.0 v6) v3)) (* 1.0 (+ (- 1.0) (* (+ 1.0 v6) v3)) (+ (- 1.0) (* (+ 1.0 v6) v3))))) t203) t207)))
(assert t245)
(assert (or (not (< 0.0 v9)) t280))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 3 cannot fail.
(declare-const v1 Real) ; d
(declare-const v3 Real) ; horizon
(declare-const v6 Real) ; k
(declare-const v9 Real) ; rarity
(declare-const v12 Real) ; weight_bound
(declare-const v16 Real) ; inner
(declare-const v19 Real) ; log_0
(declare-const v22 Real) ; log_1
(declare-const v25 Real) ; log_2
(declare-const v28 Real) ; log_3
(declare-const v35 Real) ; ((k * horizon^3) / (horizon^2 * d))
(declare-const v37 Real) ; log((horizon + ((k * horizon^3) / (horizon^2 * d))))
(declare-const v38 Real) ; log(rarity)
(define-fun t49 () Bool (and (and (and (and (and (and (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (<= 1.0 v9)) (<= 1.0 v12)) (<= 0.0 v16)) (<= 0.0 v19)) (<= 0.0 v22)) (<= 0.0 v25)) (<= 0.0 v28)) (and (not (<= 0.0 (+ v37 v38))) (and (and (not (= (* (* 1.0 v3 v3) v1) 0.0)) (< 0.0 (+ v3 v35))) (< 0.0 v9)))))
(define-fun t92 () Bool (or (not (and (< 0.0 (+ v3 v35)) (< 0.0 v9))) (or (or (and (< 0.0 (+ v37 (* (- 1.0) v38))) (< v9 (+ v3 v35))) (and (< (+ v37 (* (- 1.0) v38)) 0.0) (< (+ v3 v35) v9))) (and (= (+ v37 (* (- 1.0) v38)) 0.0) (= (+ v3 v35) v9)))))
(assert t49)
; True facts about the terms that the other variables stand for:
(assert (or (not (< 0.0 (+ v3 v35))) (or (or (and (< 0.0 v37) (< 1.0 (+ v3 v35))) (and (< v37 0.0) (< (+ v3 v35) 1.0))) (and (= v37 0.0) (= (+ v3 v35) 1.0)))))
(assert (or (not (< 0.0 v9)) (or (or (and (< 0.0 v38) (< 1.0 v9)) (and (< v38 0.0) (< v9 1.0))) (and (= v38 0.0) (= v9 1.0)))))
(assert t92)
(assert (or (not (< 0.0 (+ v3 v35))) (or (and (< v37 (+ (- 1.0) (+ v3 v35))) (< (+ (- 1.0) (+ v3 v35)) (* v37 (+ v3 v35)))) (and (and (= (+ (- 1.0) (+ v3 v35)) 0.0) (<= 0.0 v37)) (<= v37 0.0)))))
(assert (or (not (< 0.0 v9)) (or (and (< v38 (+ (- 1.0) v9)) (< (+ (- 1.0) v9) (* v38 v9))) (and (and (= (+ (- 1.0) v9) 0.0) (<= 0.0 v38)) (<= v38 0.0)))))
(assert (or (not (not (= (* (* 1.0 v3 v3) v1) 0.0))) (= (* v35 (* (* 1.0 v3 v3) v1)) (* v6 (* 1.0 v3 v3 v3)))))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 4 cannot fail.
(declare-const v1 Real) ; d
(declare-const v3 Real) ; horizon
(declare-const v6 Real) ; k
(declare-const v9 Real) ; rarity
(declare-const v12 Real) ; weight_bound
(declare-const v16 Real) ; inner
(declare-const v19 Real) ; log_0
(declare-const v22 Real) ; log_1
(declare-const v25 Real) ; log_2
(declare-const v28 Real) ; log_3
(declare-const v35 Real) ; ((k * horizon^3) / (horizon^2 * d))
(declare-const v37 Real) ; log((horizon + ((k * horizon^3) / (horizon^2 * d))))
(declare-const v38 Real) ; log(rarity)
(declare-const v42 Real) ; log(((1 + k) * horizon))
(declare-const v43 Real) ; log((1 + k))
(define-fun t60 () Bool (and (and (and (and (and (and (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (<= 1.0 v9)) (<= 1.0 v12)) (<= 0.0 v16)) (<= 0.0 v19)) (<= 0.0 v22)) (<= 0.0 v25)) (<= 0.0 v28)) (and (not (<= (+ v37 v38) (+ (+ v42 v43) v38))) (and (and (and (not (= (* (* 1.0 v3 v3) v1) 0.0)) (< 0.0 (+ v3 v35))) (< 0.0 v9)) (and (and (< 0.0 (* (+ 1.0 v6) v3)) (< 0.0 (+ 1.0 v6))) (< 0.0 v9))))))
(define-fun t129 () Bool (or (not (and (< 0.0 (+ v3 v35)) (< 0.0 v9))) (or (or (and (< 0.0 (+ v37 (* (- 1.0) v38))) (< v9 (+ v3 v35))) (and (< (+ v37 (* (- 1.0) v38)) 0.0) (< (+ v3 v35) v9))) (and (= (+ v37 (* (- 1.0) v38)) 0.0) (= (+ v3 v35) v9)))))
(define-fun t144 () Bool (or (or (and (< 0.0 (+ v37 (* (- 1.0) v42))) (< (* (+ 1.0 v6) v3) (+ v3 v35))) (and (< (+ v37 (* (- 1.0) v42)) 0.0) (< (+ v3 v35) (* (+ 1.0 v6) v3)))) (and (= (+ v37 (* (- 1.0) v42)) 0.0) (= (+ v3 v35) (* (+ 1.0 v6) v3)))))
(define-fun t160 () Bool (or (or (and (< 0.0 (+ v37 (* (- 1.0) v43))) (< (+ 1.0 v6) (+ v3 v35))) (and (< (+ v37 (* (- 1.0) v43)) 0.0) (< (+ v3 v35) (+ 1.0 v6)))) (and (= (+ v37 (* (- 1.0) v43)) 0.0) (= (+ v3 v35) (+ 1.0 v6)))))
(define-fun t176 () Bool (or (not (and (< 0.0 v9) (< 0.0 (* (+ 1.0 v6) v3)))) (or (or (and (< 0.0 (+ v38 (* (- 1.0) v42))) (< (* (+ 1.0 v6) v3) v9)) (and (< (+ v38 (* (- 1.0) v42)) 0.0) (< v9 (* (+ 1.0 v6) v3)))) (and (= (+ v38 (* (- 1.0) v42)) 0.0) (= v9 (* (+ 1.0 v6) v3))))))
(define-fun t191 () Bool (or (not (and (< 0.0 v9) (< 0.0 (+ 1.0 v6)))) (or (or (and (< 0.0 (+ v38 (* (- 1.0) v43))) (< (+ 1.0 v6) v9)) (and (< (+ v38 (* (- 1.0) v43)) 0.0) (< v9 (+ 1.0 v6)))) (and (= (+ v38 (* (- 1.0) v43)) 0.0) (= v9 (+ 1.0 v6))))))
(define-fun t204 () Bool (or (or (and (< 0.0 (+ v42 (* (- 1.0) v43))) (< (+ 1.0 v6) (* (+ 1.0 v6) v3))) (and (< (+ v42 (* (- 1.0) v43)) 0.0) (< (* (+ 1.0 v6) v3) (+ 1.0 v6)))) (and (= (+ v42 (* (- 1.0) v43)) 0.0) (= (* (+ 1.0 v6) v3) (+ 1.0 v6)))))
(define-fun t241 () Bool (or (not (< 0.0 (* (+ 1.0 v6) v3))) (or (and (< v42 (+ (- 1.0) (* (+ 1.0 v6) v3))) (< (+ (- 1.0) (* (+ 1.0 v6) v3)) (* v42 (* (+ 1.0 v6) v3)))) (and (and (= (+ (- 1.0) (* (+ 1.0 v6) v3)) 0.0) (<= 0.0 v42)) (<= v42 0.0)))))
(assert t60)
; True facts about the terms that the other variables stand for:
(assert (or (not (< 0.0 (+ v3 v35))) (or (or (and (< 0.0 v37) (< 1.0 (+ v3 v35))) (and (< v37 0.0) (< (+ v3 v35) 1.0))) (and (= v37 0.0) (= (+ v3 v35) 1.0)))))
(assert (or (not (< 0.0 v9)) (or (or (and (< 0.0 v38) (< 1.0 v9)) (and (< v38 0.0) (< v9 1.0))) (and (= v38 0.0) (= v9 1.0)))))
(assert (or (not (< 0.0 (* (+ 1.0 v6) v3))) (or (or (and (< 0.0 v42) (< 1.0 (* (+ 1.0 v6) v3))) (and (< v42 0.0) (< (* (+ 1.0 v6) v3) 1.0))) (and (= v42 0.0) (= (* (+ 1.0 v6) v3) 1.0)))))
(assert (or (not (< 0.0 (+ 1.0 v6))) (or (or (and (< 0.0 v43) (< 1.0 (+ 1.0 v6))) (and (< v43 0.0) (< (+ 1.0 v6) 1.0))) (and (= v43 0.0) (= (+ 1.0 v6) 1.0)))))
(assert t129)
(assert (or (not (and (< 0.0 (+ v3 v35)) (< 0.0 (* (+ 1.0 v6) v3)))) t144))
(assert (or (not (and (< 0.0 (+ v3 v35)) (< 0.0 (+ 1.0 v6)))) t160))
(assert t176)
(assert t191)
(assert (or (not (and (< 0.0 (* (+ 1.0 v6) v3)) (< 0.0 (+ 1.0 v6)))) t204))
(assert (or (not (< 0.0 (+ v3 v35))) (or (and (< v37 (+ (- 1.0) (+ v3 v35))) (< (+ (- 1.0) (+ v3 v35)) (* v37 (+ v3 v35)))) (and (and (= (+ (- 1.0) (+ v3 v35)) 0.0) (<= 0.0 v37)) (<= v37 0.0)))))
(assert (or (not (< 0.0 v9)) (or (and (< v38 (+ (- 1.0) v9)) (< (+ (- 1.0) v9) (* v38 v9))) (and (and (= (+ (- 1.0) v9) 0.0) (<= 0.0 v38)) (<= v38 0.0)))))
(assert t241)
(assert (or (not (< 0.0 (+ 1.0 v6))) (or (and (< v43 (+ (- 1.0) (+ 1.0 v6))) (< (+ (- 1.0) (+ 1.0 v6)) (* v43 (+ 1.0 v6)))) (and (and (= (+ (- 1.0) (+ 1.0 v6)) 0.0) (<= 0.0 v43)) (<= v43 0.0)))))
(assert (or (not (not (= (* (* 1.0 v3 v3) v1) 0.0))) (= (* v35 (* (* 1.0 v3 v3) v1)) (* v6 (* 1.0 v3 v3 v3)))))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 5 cannot fail.
(declare-const v1 Real) ; d
(declare-const v3 Real) ; horizon
(declare-const v6 Real) ; k
(declare-const v9 Real) ; rarity
(declare-const v12 Real) ; weight_bound
(declare-const v16 Real) ; inner
(declare-const v19 Real) ; log_0
(declare-const v22 Real) ; log_1
(declare-const v25 Real) ; log_2
(declare-const v28 Real) ; log_3
(declare-const v40 Real) ; (d * inner)^(1/2)
(declare-const v44 Real) ; (horizon^2 * d)^(1/2)
(declare-const v51 Real) ; (d * log_2)^(1/2)
(define-fun t62 () Bool (and (and (and (and (and (<= (/ 69.0 100.0) v25) (<= (/ 69.0 50.0) v28)) (<= 0.0 v16)) (<= v16 v28)) (not (<= (+ (* v3 v40) (* v44 v12)) (* (* (* (* 4.0 v12) v3) v51) v28)))) (and (and (<= 0.0 (* v1 v16)) (<= 0.0 (* (* 1.0 v3 v3) v1))) (<= 0.0 (* v1 v25)))))
(assert (and (and (and (and (and (and (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (<= 1.0 v9)) (<= 1.0 v12)) (<= 0.0 v16)) (<= 0.0 v19)) (<= 0.0 v22)) (<= 0.0 v25)) (<= 0.0 v28)) t62))
; True facts about the terms that the other variables stand for:
(assert (or (not (<= 0.0 (* v1 v16))) (and (<= 0.0 v40) (= (* 1.0 v40 v40) (* v1 v16)))))
(assert (or (not (<= 0.0 (* (* 1.0 v3 v3) v1))) (and (<= 0.0 v44) (= (* 1.0 v44 v44) (* (* 1.0 v3 v3) v1)))))
(assert (or (not (<= 0.0 (* v1 v25))) (and (<= 0.0 v51) (= (* 1.0 v51 v51) (* v1 v25)))))
(check-sat-using (using-params qfnra-nlsat))

; Written by linrl: f8b18b39cad3c8d0
