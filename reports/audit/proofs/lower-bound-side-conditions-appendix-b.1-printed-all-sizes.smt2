; Each obligation is proved by the answer unsat. To check them all: z3 FILE

; No root, log, quotient or power leaves its domain.
(declare-const v1 Real) ; horizon
(declare-const v4 Real) ; d
(declare-const v7 Real) ; ratio
(declare-const v21 Real) ; (1 / horizon)
(declare-const v29 Real) ; (1 / (((3 * d) * horizon) * ratio))
(define-fun t37 () Bool (and (and (not (= v1 0.0)) (and (not (= (* (* (* 3.0 v4) v1) v7) 0.0)) (not (= v1 0.0)))) (and (and (not (= v1 0.0)) (not (= (* 2.0 v21) 0.0))) (and (and (not (= v1 0.0)) (not (= (* (* (* 3.0 v4) v1) v7) 0.0))) (not (= (* 32.0 (* 1.0 (* (/ 1.0 2.0) v29) (* (/ 1.0 2.0) v29))) 0.0))))))
(assert (and (and (and (<= 3.0 v1) (<= 1.0 v4)) (<= 1.0 v7)) (not t37)))
; True facts about the terms that the other variables stand for:
(assert (or (not (not (= v1 0.0))) (= (* v21 v1) 1.0)))
(assert (or (not (not (= (* (* (* 3.0 v4) v1) v7) 0.0))) (= (* v29 (* (* (* 3.0 v4) v1) v7)) 1.0)))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 1 cannot fail.
(declare-const v1 Real) ; horizon
(declare-const v4 Real) ; d
(declare-const v7 Real) ; ratio
(declare-const v10 Real) ; (1 / horizon)
(assert (and (and (and (<= 3.0 v1) (<= 1.0 v4)) (<= 1.0 v7)) (and (not (<= (* 3.0 v10) 1.0)) (not (= v1 0.0)))))
; True facts about the terms that the other variables stand for:
(assert (or (not (not (= v1 0.0))) (= (* v10 v1) 1.0)))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 2 cannot fail.
(declare-const v1 Real) ; horizon
(declare-const v4 Real) ; d
(declare-const v7 Real) ; ratio
(declare-const v17 Real) ; (1 / (((3 * d) * horizon) * ratio))
(declare-const v20 Real) ; (1 / horizon)
(assert (and (and (and (<= 3.0 v1) (<= 1.0 v4)) (<= 1.0 v7)) (and (not (<= (* (* 3.0 (+ (- 1.0) v4)) (* (/ 1.0 2.0) v17)) v20)) (and (not (= (* (* (* 3.0 v4) v1) v7) 0.0)) (not (= v1 0.0))))))
; True facts about the terms that the other variables stand for:
(assert (or (not (not (= (* (* (* 3.0 v4) v1) v7) 0.0))) (= (* v17 (* (* (* 3.0 v4) v1) v7)) 1.0)))
(assert (or (not (not (= v1 0.0))) (= (* v20 v1) 1.0)))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 3 cannot fail.
(declare-const v1 Real) ; horizon
(declare-const v4 Real) ; d
(declare-const v7 Real) ; ratio
(declare-const v12 Real) ; (1 / horizon)
(declare-const v14 Real) ; (d^2 / (2 * (1 / horizon)))
(declare-const v21 Real) ; (1 / (((3 * d) * horizon) * ratio))
(declare-const v25 Real) ; ((1 / horizon) / (32 * (1/2 * (1 / ...))^2))
(define-fun t42 () Bool (and (not (<= v14 (+ (- 1.0) v25))) (and (and (not (= v1 0.0)) (not (= (* 2.0 v12) 0.0))) (and (and (not (= v1 0.0)) (not (= (* (* (* 3.0 v4) v1) v7) 0.0))) (not (= (* 32.0 (* 1.0 (* (/ 1.0 2.0) v21) (* (/ 1.0 2.0) v21))) 0.0))))))
(assert (and (and (and (<= 3.0 v1) (<= 1.0 v4)) (<= 1.0 v7)) t42))
; True facts about the terms that the other variables stand for:
(assert (or (not (not (= v1 0.0))) (= (* v12 v1) 1.0)))
(assert (or (not (not (= (* 2.0 v12) 0.0))) (= (* v14 (* 2.0 v12)) (* 1.0 v4 v4))))
(assert (or (not (not (= (* (* (* 3.0 v4) v1) v7) 0.0))) (= (* v21 (* (* (* 3.0 v4) v1) v7)) 1.0)))
(assert (or (not (not (= (* 32.0 (* 1.0 (* (/ 1.0 2.0) v21) (* (/ 1.0 2.0) v21))) 0.0))) (= (* v25 (* 32.0 (* 1.0 (* (/ 1.0 2.0) v21) (* (/ 1.0 2.0) v21)))) v12)))
(check-sat-using (using-params qfnra-nlsat))

; Written by linrl: b0e74fad1b8bf7e0
