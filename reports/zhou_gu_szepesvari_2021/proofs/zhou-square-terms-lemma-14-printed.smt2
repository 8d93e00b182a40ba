; Each obligation is proved by the answer unsat. To check them all: z3 FILE

; No root, log, quotient or power leaves its domain.
(declare-const v1 Real) ; sigma
(declare-const v3 Real) ; R
(declare-const v6 Real) ; volume
(declare-const v10 Real) ; log
(assert (and (and (and (and (< 0.0 v1) (< 0.0 v3)) (< 0.0 v6)) (<= 1.0 v10)) (not (and (<= 0.0 (* (* 2.0 (* (* 1.0 v3 v3) (* (* 2.0 (* 1.0 v1 v1)) v6))) v10)) (<= 0.0 (* v6 v10))))))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 1 cannot fail.
(declare-const v1 Real) ; sigma
(declare-const v3 Real) ; R
(declare-const v6 Real) ; volume
(declare-const v10 Real) ; log
(declare-const v21 Real) ; ((2 * (R^2 * (... * volume))) * log)^(1/2)
(declare-const v33 Real) ; (volume * log)^(1/2)
(define-fun t41 () Bool (<= (+ (* (* 2.0 (* 1.0 v1 v1)) v6) (+ v21 (* (/ 1.0 3.0) (* (* 2.0 (* 2.0 (* 1.0 v3 v3))) v10)))) (* (/ 1.0 4.0) (* 1.0 (+ (* (* 8.0 v1) v33) (* (* 4.0 v3) v10)) (+ (* (* 8.0 v1) v33) (* (* 4.0 v3) v10))))))
(assert (and (and (and (and (< 0.0 v1) (< 0.0 v3)) (< 0.0 v6)) (<= 1.0 v10)) (and (not t41) (and (<= 0.0 (* (* 2.0 (* (* 1.0 v3 v3) (* (* 2.0 (* 1.0 v1 v1)) v6))) v10)) (<= 0.0 (* v6 v10))))))
; True facts about the terms that the other variables stand for:
(assert (or (not (<= 0.0 (* (* 2.0 (* (* 1.0 v3 v3) (* (* 2.0 (* 1.0 v1 v1)) v6))) v10))) (and (<= 0.0 v21) (= (* 1.0 v21 v21) (* (* 2.0 (* (* 1.0 v3 v3) (* (* 2.0 (* 1.0 v1 v1)) v6))) v10)))))
(assert (or (not (<= 0.0 (* v6 v10))) (and (<= 0.0 v33) (= (* 1.0 v33 v33) (* v6 v10)))))
(check-sat-using (using-params qfnra-nlsat))

; Written by linrl: 30455ce36d7e0ad6
