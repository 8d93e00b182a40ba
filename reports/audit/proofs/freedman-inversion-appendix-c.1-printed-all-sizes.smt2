; Each obligation is proved by the answer unsat. To check them all: z3 FILE

; No root, log, quotient or power leaves its domain.
(declare-const v1 Real) ; variance
(declare-const v3 Real) ; largest
(declare-const v6 Real) ; tau
(assert (and (and (and (<= 0.0 v1) (<= 0.0 v3)) (<= 0.0 v6)) (not (<= 0.0 (* (* 2.0 v1) v6)))))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 1 cannot fail.
(declare-const v1 Real) ; variance
(declare-const v3 Real) ; largest
(declare-const v6 Real) ; tau
(declare-const v13 Real) ; ((2 * variance) * tau)^(1/2)
(define-fun t27 () Bool (and (not (<= (* v6 (+ (* 2.0 v1) (* (/ 1.0 3.0) (* (* 2.0 (+ v13 (* (/ 1.0 3.0) (* (* 2.0 v3) v6)))) v3)))) (* 1.0 (+ v13 (* (/ 1.0 3.0) (* (* 2.0 v3) v6))) (+ v13 (* (/ 1.0 3.0) (* (* 2.0 v3) v6)))))) (<= 0.0 (* (* 2.0 v1) v6))))
(assert (and (and (and (<= 0.0 v1) (<= 0.0 v3)) (<= 0.0 v6)) t27))
; True facts about the terms that the other variables stand for:
(assert (or (not (<= 0.0 (* (* 2.0 v1) v6))) (and (<= 0.0 v13) (= (* 1.0 v13 v13) (* (* 2.0 v1) v6)))))
(check-sat-using (using-params qfnra-nlsat))

; Written by linrl: 113b0d75258c3c44
