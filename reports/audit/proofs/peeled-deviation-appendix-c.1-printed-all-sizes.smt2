; Each obligation is proved by the answer unsat. To check them all: z3 FILE

; No root, log, quotient or power leaves its domain.
(declare-const v1 Real) ; horizon
(declare-const v4 Real) ; tau
(declare-const v8 Real) ; top
(declare-const v11 Real) ; regret
(assert (and (and (and (and (<= 1.0 v1) (<= 0.0 v4)) (<= 2.0 v8)) (<= 0.0 v11)) (not (or (not (< v8 (* 2.0 v11))) (and (<= 0.0 (* (* (* 2.0 v8) (* 1.0 v1 v1)) v4)) (<= 0.0 (* (* (* 1.0 v1 v1) v4) v11)))))))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 1 cannot fail.
(declare-const v1 Real) ; horizon
(declare-const v4 Real) ; tau
(declare-const v8 Real) ; top
(declare-const v11 Real) ; regret
(declare-const v20 Real) ; (((2 * top) * horizon^2) * tau)^(1/2)
(declare-const v23 Real) ; ((horizon^2 * tau) * regret)^(1/2)
(define-fun t32 () Bool (and (and (and (and (<= 1.0 v1) (<= 0.0 v4)) (<= 2.0 v8)) (<= 0.0 v11)) (and (and (< v8 (* 2.0 v11)) (not (<= v20 (* 2.0 v23)))) (and (<= 0.0 (* (* (* 2.0 v8) (* 1.0 v1 v1)) v4)) (<= 0.0 (* (* (* 1.0 v1 v1) v4) v11))))))
(assert t32)
; True facts about the terms that the other variables stand for:
(assert (or (not (<= 0.0 (* (* (* 2.0 v8) (* 1.0 v1 v1)) v4))) (and (<= 0.0 v20) (= (* 1.0 v20 v20) (* (* (* 2.0 v8) (* 1.0 v1 v1)) v4)))))
(assert (or (not (<= 0.0 (* (* (* 1.0 v1 v1) v4) v11))) (and (<= 0.0 v23) (= (* 1.0 v23 v23) (* (* (* 1.0 v1 v1) v4) v11)))))
(check-sat-using (using-params qfnra-nlsat))

; Written by linrl: e543b482a9b31a72
