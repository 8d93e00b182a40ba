; Each obligation is proved by the answer unsat. To check them all: z3 FILE

; No root, log, quotient or power leaves its domain.
(declare-const v1 Real) ; H
(declare-const v3 Real) ; K
(declare-const v7 Real) ; log
(assert (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 0.0 v7)) (not (<= 0.0 (* (* 2.0 (* v3 (* 1.0 v1 v1 v1 v1 v1))) v7)))))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 1 cannot fail.
(declare-const v1 Real) ; H
(declare-const v3 Real) ; K
(declare-const v7 Real) ; log
(declare-const v17 Real) ; ((2 * (K * H^5)) * log)^(1/2)
(define-fun t32 () Bool (and (not (<= (+ (* v3 (* 1.0 v1 v1)) (+ v17 (* (/ 1.0 3.0) (* (* 2.0 (* 1.0 v1 v1 v1)) v7)))) (* 3.0 (+ (* v3 (* 1.0 v1 v1)) (* (* 1.0 v1 v1 v1) v7))))) (<= 0.0 (* (* 2.0 (* v3 (* 1.0 v1 v1 v1 v1 v1))) v7))))
(assert (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 0.0 v7)) t32))
; True facts about the terms that the other variables stand for:
(assert (or (not (<= 0.0 (* (* 2.0 (* v3 (* 1.0 v1 v1 v1 v1 v1))) v7))) (and (<= 0.0 v17) (= (* 1.0 v17 v17) (* (* 2.0 (* v3 (* 1.0 v1 v1 v1 v1 v1))) v7)))))
(check-sat-using (using-params qfnra-nlsat))

; Written by linrl: 79144a69c3e73ec4
