; Each obligation is proved by the answer unsat. To check them all: z3 FILE

; No root, log, quotient or power leaves its domain.
(declare-const v1 Real) ; horizon
(declare-const v3 Real) ; episodes
(declare-const v6 Real) ; ratio
(define-fun t28 () Bool (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) (not (and (and (and (< 0.0 v6) (< 0.0 (* v3 v1))) (not (= (* (* (* 2.0 v3) (+ 1.0 v3)) (* 1.0 v1 v1 v1)) 0.0))) (and (< 0.0 v6) (not (= v1 0.0)))))))
(assert t28)
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 1 cannot fail.
(declare-const v1 Real) ; horizon
(declare-const v3 Real) ; episodes
(declare-const v6 Real) ; ratio
(declare-const v14 Real) ; log(ratio)
(declare-const v16 Real) ; log((episodes * horizon))
(declare-const v23 Real) ; (1 / (((2 * episodes) * (1 + episodes)) * horizon^3))
(declare-const v25 Real) ; 0.18393972058572117
(declare-const v27 Real) ; ((log(ratio) + 0.18393972058572117) / horizon)
(define-fun t41 () Bool (and (not (<= (* (* (* v3 v1) (+ (* (* (* 2.0 (+ 1.0 v3)) v1) v14) v16)) v23) v27)) (and (and (and (< 0.0 v6) (< 0.0 (* v3 v1))) (not (= (* (* (* 2.0 v3) (+ 1.0 v3)) (* 1.0 v1 v1 v1)) 0.0))) (and (< 0.0 v6) (not (= v1 0.0))))))
(define-fun t84 () Bool (or (not (and (< 0.0 v6) (< 0.0 (* v3 v1)))) (or (or (and (< 0.0 (+ v14 (* (- 1.0) v16))) (< (* v3 v1) v6)) (and (< (+ v14 (* (- 1.0) v16)) 0.0) (< v6 (* v3 v1)))) (and (= (+ v14 (* (- 1.0) v16)) 0.0) (= v6 (* v3 v1))))))
(define-fun t129 () Bool (and (and (<= (* v14 (+ 2.0 (* 4.0 v6))) (* (+ (- 1.0) v6) (+ 5.0 v6))) (<= (* (+ (- 1.0) v6) (+ 1.0 (* 5.0 v6))) (* (* v14 v6) (+ 4.0 (* 2.0 v6))))) (<= (* (* 1.0 v14 v14) v6) (* 1.0 (+ (- 1.0) v6) (+ (- 1.0) v6)))))
(define-fun t146 () Bool (and (and t129 (or (not (<= 0.0 v14)) (<= 0.0 (+ (* v14 (+ 1.0 (+ (* 1.0 v6 v6) (* 4.0 v6)))) (* (- 1.0) (* 3.0 (+ (- 1.0) (* 1.0 v6 v6)))))))) (or (not (<= v14 0.0)) (<= (+ (* v14 (+ 1.0 (+ (* 1.0 v6 v6) (* 4.0 v6)))) (* (- 1.0) (* 3.0 (+ (- 1.0) (* 1.0 v6 v6))))) 0.0))))
(define-fun t166 () Bool (and (and (<= (* v16 (+ 2.0 (* 4.0 (* v3 v1)))) (* (+ (- 1.0) (* v3 v1)) (+ 5.0 (* v3 v1)))) (<= (* (+ (- 1.0) (* v3 v1)) (+ 1.0 (* 5.0 (* v3 v1)))) (* (* v16 (* v3 v1)) (+ 4.0 (* 2.0 (* v3 v1)))))) (<= (* (* 1.0 v16 v16) (* v3 v1)) (* 1.0 (+ (- 1.0) (* v3 v1)) (+ (- 1.0) (* v3 v1))))))
(define-fun t182 () Bool (and (and t166 (or (not (<= 0.0 v16)) (<= 0.0 (+ (* v16 (+ 1.0 (+ (* 1.0 (* v3 v1) (* v3 v1)) (* 4.0 (* v3 v1))))) (* (- 1.0) (* 3.0 (+ (- 1.0) (* 1.0 (* v3 v1) (* v3 v1))))))))) (or (not (<= v16 0.0)) (<= (+ (* v16 (+ 1.0 (+ (* 1.0 (* v3 v1) (* v3 v1)) (* 4.0 (* v3 v1))))) (* (- 1.0) (* 3.0 (+ (- 1.0) (* 1.0 (* v3 v1) (* v3 v1)))))) 0.0))))
(assert (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 1.0 v6)) t41))
; True facts about the terms that the other variables stand for:
(assert (or (not (< 0.0 v6)) (or (or (and (< 0.0 v14) (< 1.0 v6)) (and (< v14 0.0) (< v6 1.0))) (and (= v14 0.0) (= v6 1.0)))))
(assert (or (not (< 0.0 (* v3 v1))) (or (or (and (< 0.0 v16) (< 1.0 (* v3 v1))) (and (< v16 0.0) (< (* v3 v1) 1.0))) (and (= v16 0.0) (= (* v3 v1) 1.0)))))
(assert t84)
(assert (or (not (< 0.0 v6)) (or (and (< v14 (+ (- 1.0) v6)) (< (+ (- 1.0) v6) (* v14 v6))) (and (and (= (+ (- 1.0) v6) 0.0) (<= 0.0 v14)) (<= v14 0.0)))))
(assert (or (not (< 0.0 (* v3 v1))) (or (and (< v16 (+ (- 1.0) (* v3 v1))) (< (+ (- 1.0) (* v3 v1)) (* v16 (* v3 v1)))) (and (and (= (+ (- 1.0) (* v3 v1)) 0.0) (<= 0.0 v16)) (<= v16 0.0)))))
(assert (or (not (< 0.0 v6)) t146))
(assert (or (not (< 0.0 (* v3 v1))) t182))
(assert (or (not (not (= (* (* (* 2.0 v3) (+ 1.0 v3)) (* 1.0 v1 v1 v1)) 0.0))) (= (* v23 (* (* (* 2.0 v3) (+ 1.0 v3)) (* 1.0 v1 v1 v1))) 1.0)))
(assert (and (<= (/ 1656781714176973.0 9007199254740992.0) v25) (<= v25 (/ 1656781714176975.0 9007199254740992.0))))
(assert (or (not (not (= v1 0.0))) (= (* v27 v1) (+ v14 v25))))
(check-sat-using (using-params qfnra-nlsat))
