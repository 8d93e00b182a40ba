; Each obligation is proved by the answer unsat. To check them all: z3 FILE

; No root, log, quotient or power leaves its domain.
(declare-const v1 Real) ; horizon
(declare-const v3 Real) ; episodes
(declare-const v6 Real) ; ratio
(declare-const v23 Real) ; exp(1)
(define-fun t33 () Bool (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (not (and (and (and (< 0.0 v6) (< 0.0 (* v3 v1))) (not (= (* (* (* 2.0 v3) (+ 1.0 v3)) (* 1.0 v1 v1 v1)) 0.0))) (and (and (< 0.0 v6) (not (= (* 2.0 v23) 0.0))) (not (= v1 0.0)))))))
(assert t33)
; True facts about the terms that the other variables stand for:
(assert (< 1.0 v23))
(assert (and (< 1.0 (+ (- 1.0) v23)) (< (+ (- 1.0) v23) v23)))
(assert (< 0.0 v23))
(assert (and (<= (/ 543656365691809047.0 200000000000000000.0) v23) (<= v23 (/ 679570457114761309.0 250000000000000000.0))))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 1 cannot fail.
(declare-const v1 Real) ; horizon
(declare-const v3 Real) ; episodes
(declare-const v6 Real) ; ratio
(declare-const v14 Real) ; log(ratio)
(declare-const v16 Real) ; log((episodes * horizon))
(declare-const v23 Real) ; (1 / (((2 * episodes) * (1 + episodes)) * horizon^3))
(declare-const v25 Real) ; exp(1)
(declare-const v27 Real) ; (1 / (2 * exp(1)))
(declare-const v29 Real) ; ((log(ratio) + (1 / (2 * exp(1)))) / horizon)
(define-fun t46 () Bool (and (not (<= (* (* (* v3 v1) (+ (* (* (* 2.0 (+ 1.0 v3)) v1) v14) v16)) v23) v29)) (and (and (and (< 0.0 v6) (< 0.0 (* v3 v1))) (not (= (* (* (* 2.0 v3) (+ 1.0 v3)) (* 1.0 v1 v1 v1)) 0.0))) (and (and (< 0.0 v6) (not (= (* 2.0 v25) 0.0))) (not (= v1 0.0))))))
(define-fun t90 () Bool (or (not (and (< 0.0 v6) (< 0.0 (* v3 v1)))) (or (or (and (< 0.0 (+ v14 (* (- 1.0) v16))) (< (* v3 v1) v6)) (and (< (+ v14 (* (- 1.0) v16)) 0.0) (< v6 (* v3 v1)))) (and (= (+ v14 (* (- 1.0) v16)) 0.0) (= v6 (* v3 v1))))))
(define-fun t165 () Bool (and (and (<= (* v14 (+ 2.0 (* 4.0 v6))) (* (+ (- 1.0) v6) (+ 5.0 v6))) (<= (* (+ (- 1.0) v6) (+ 1.0 (* 5.0 v6))) (* (* v14 v6) (+ 4.0 (* 2.0 v6))))) (<= (* (* 1.0 v14 v14) v6) (* 1.0 (+ (- 1.0) v6) (+ (- 1.0) v6)))))
(define-fun t182 () Bool (and (and t165 (or (not (<= 0.0 v14)) (<= 0.0 (+ (* v14 (+ 1.0 (+ (* 1.0 v6 v6) (* 4.0 v6)))) (* (- 1.0) (* 3.0 (+ (- 1.0) (* 1.0 v6 v6)))))))) (or (not (<= v14 0.0)) (<= (+ (* v14 (+ 1.0 (+ (* 1.0 v6 v6) (* 4.0 v6)))) (* (- 1.0) (* 3.0 (+ (- 1.0) (* 1.0 v6 v6))))) 0.0))))
(define-fun t202 () Bool (and (and (<= (* v16 (+ 2.0 (* 4.0 (* v3 v1)))) (* (+ (- 1.0) (* v3 v1)) (+ 5.0 (* v3 v1)))) (<= (* (+ (- 1.0) (* v3 v1)) (+ 1.0 (* 5.0 (* v3 v1)))) (* (* v16 (* v3 v1)) (+ 4.0 (* 2.0 (* v3 v1)))))) (<= (* (* 1.0 v16 v16) (* v3 v1)) (* 1.0 (+ (- 1.0) (* v3 v1)) (+ (- 1.0) (* v3 v1))))))
(define-fun t218 () Bool (and (and t202 (or (not (<= 0.0 v16)) (<= 0.0 (+ (* v16 (+ 1.0 (+ (* 1.0 (* v3 v1) (* v3 v1)) (* 4.0 (* v3 v1))))) (* (- 1.0) (* 3.0 (+ (- 1.0) (* 1.0 (* v3 v1) (* v3 v1))))))))) (or (not (<= v16 0.0)) (<= (+ (* v16 (+ 1.0 (+ (* 1.0 (* v3 v1) (* v3 v1)) (* 4.0 (* v3 v1))))) (* (- 1.0) (* 3.0 (+ (- 1.0) (* 1.0 (* v3 v1) (* v3 v1)))))) 0.0))))
(assert (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) t46))
; True facts about the terms that the other variables stand for:
(assert (or (not (< 0.0 v6)) (or (or (and (< 0.0 v14) (< 1.0 v6)) (and (< v14 0.0) (< v6 1.0))) (and (= v14 0.0) (= v6 1.0)))))
(assert (or (not (< 0.0 (* v3 v1))) (or (or (and (< 0.0 v16) (< 1.0 (* v3 v1))) (and (< v16 0.0) (< (* v3 v1) 1.0))) (and (= v16 0.0) (= (* v3 v1) 1.0)))))
(assert (< 1.0 v25))
(assert t90)
(assert (or (not (< 0.0 v6)) (or (or (and (< 0.0 (+ (- 1.0) v14)) (< v25 v6)) (and (< (+ (- 1.0) v14) 0.0) (< v6 v25))) (and (= (+ (- 1.0) v14) 0.0) (= v6 v25)))))
(assert (or (not (< 0.0 (* v3 v1))) (or (or (and (< 0.0 (+ (- 1.0) v16)) (< v25 (* v3 v1))) (and (< (+ (- 1.0) v16) 0.0) (< (* v3 v1) v25))) (and (= (+ (- 1.0) v16) 0.0) (= (* v3 v1) v25)))))
(assert (or (not (< 0.0 v6)) (or (and (< v14 (+ (- 1.0) v6)) (< (+ (- 1.0) v6) (* v14 v6))) (and (and (= (+ (- 1.0) v6) 0.0) (<= 0.0 v14)) (<= v14 0.0)))))
(assert (or (not (< 0.0 (* v3 v1))) (or (and (< v16 (+ (- 1.0) (* v3 v1))) (< (+ (- 1.0) (* v3 v1)) (* v16 (* v3 v1)))) (and (and (= (+ (- 1.0) (* v3 v1)) 0.0) (<= 0.0 v16)) (<= v16 0.0)))))
(assert (and (< 1.0 (+ (- 1.0) v25)) (< (+ (- 1.0) v25) v25)))
(assert (or (not (< 0.0 v6)) t182))
(assert (or (not (< 0.0 (* v3 v1))) t218))
(assert (and (<= (/ 8.0 3.0) v25) (and (<= 0.0 (+ (- (/ 1.0 2.0)) (+ (- 1.0) (+ (- 1.0) v25)))) (<= 0.0 (+ (- 19.0) (* 7.0 v25))))))
(assert (or (not (not (= (* (* (* 2.0 v3) (+ 1.0 v3)) (* 1.0 v1 v1 v1)) 0.0))) (= (* v23 (* (* (* 2.0 v3) (+ 1.0 v3)) (* 1.0 v1 v1 v1))) 1.0)))
(assert (< 0.0 v25))
(assert (and (<= (/ 543656365691809047.0 200000000000000000.0) v25) (<= v25 (/ 679570457114761309.0 250000000000000000.0))))
(assert (or (not (not (= (* 2.0 v25) 0.0))) (= (* v27 (* 2.0 v25)) 1.0)))
(assert (or (not (not (= v1 0.0))) (= (* v29 v1) (+ v14 v27))))
(check-sat-using (using-params qfnra-nlsat))

; Written by linrl: 7d3126b5eb7d8996
