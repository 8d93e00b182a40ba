; Each obligation is proved by the answer unsat. To check them all: z3 FILE

; No root, log, quotient or power leaves its domain.
(declare-const v1 Real) ; horizon
(declare-const v4 Real) ; tau
(declare-const v7 Real) ; regret
(declare-const v10 Real) ; gaps
(assert (and (and (and (and (<= 1.0 v1) (<= 0.0 v4)) (<= 0.0 v7)) (<= 0.0 v10)) (not (<= 0.0 (* (* (* 1.0 v1 v1) v4) v7)))))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 1 cannot fail.
(declare-const v1 Real) ; horizon
(declare-const v4 Real) ; tau
(declare-const v7 Real) ; regret
(declare-const v10 Real) ; gaps
(declare-const v18 Real) ; ((horizon^2 * tau) * regret)^(1/2)
(define-fun t40 () Bool (and (<= (+ (- 1.0) (+ (* (- 2.0) v18) (* (- 1.0) (* (/ 1.0 3.0) (* (* 2.0 (* 1.0 v1 v1)) v4))))) (+ v10 (* (- 1.0) v7))) (not (<= v7 (+ 2.0 (+ (* 2.0 v10) (* (/ 1.0 3.0) (* (* 16.0 (* 1.0 v1 v1)) v4))))))))
(assert (and (and (and (and (<= 1.0 v1) (<= 0.0 v4)) (<= 0.0 v7)) (<= 0.0 v10)) (and t40 (<= 0.0 (* (* (* 1.0 v1 v1) v4) v7)))))
; True facts about the terms that the other variables stand for:
(assert (or (not (<= 0.0 (* (* (* 1.0 v1 v1) v4) v7))) (and (<= 0.0 v18) (= (* 1.0 v18 v18) (* (* (* 1.0 v1 v1) v4) v7)))))
(check-sat-using (using-params qfnra-nlsat))

; Written by linrl: 5b991a4b920e243a
