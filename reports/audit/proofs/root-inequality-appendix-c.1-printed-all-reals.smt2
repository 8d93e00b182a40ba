; Each obligation is proved by the answer unsat. To check them all: z3 FILE

; No root, log, quotient or power leaves its domain.
(declare-const v1 Real) ; x
(assert (and (<= 0.0 v1) (not (<= 0.0 v1))))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 1 cannot fail.
(declare-const v1 Real) ; x
(declare-const v3 Real) ; a
(declare-const v4 Real) ; x^(1/2)
(declare-const v6 Real) ; b
(assert (and (<= 0.0 v1) (and (and (<= v1 (+ (* v3 v4) v6)) (not (<= v1 (+ (* 1.0 v3 v3) (* 2.0 v6))))) (<= 0.0 v1))))
; True facts about the terms that the other variables stand for:
(assert (or (not (<= 0.0 v1)) (and (<= 0.0 v4) (= (* 1.0 v4 v4) v1))))
(check-sat-using (using-params qfnra-nlsat))

; Written by linrl: 91960dcecac29ccb
