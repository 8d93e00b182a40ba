; Each obligation is proved by the answer unsat. To check them all: z3 FILE

; No root, log, quotient or power leaves its domain.
(declare-const v1 Real) ; horizon
(declare-const v4 Real) ; d
(declare-const v8 Real) ; wrong
(declare-const v12 Real) ; delta
(declare-const v15 Real) ; goal
(declare-const v18 Real) ; onward
(assert (and (and (and (and (and (and (<= 3.0 v1) (<= 2.0 v4)) (<= 1.0 v8)) (<= 0.0 v12)) (<= 0.0 v15)) (<= 0.0 v18)) (not (or (not (and (<= v8 (+ (- 1.0) v4)) (<= v18 v15))) (not (= v1 0.0))))))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 1 cannot fail.
(declare-const v1 Real) ; horizon
(declare-const v4 Real) ; d
(declare-const v8 Real) ; wrong
(declare-const v12 Real) ; delta
(declare-const v15 Real) ; goal
(declare-const v18 Real) ; onward
(declare-const v32 Real) ; (((1 + (horizon * (... * delta))) * (goal + (-1 * onward))) / horizon)
(declare-const v41 Real) ; (((1 + (horizon * (... * delta))) * (goal + (-1 * onward))) / horizon)
(define-fun t50 () Bool (and (and (<= v8 (+ (- 1.0) v4)) (<= v18 v15)) (not (= (+ (+ v18 v32) (* (- 1.0) (+ v18 v41))) (* (+ (* (+ (- 1.0) v4) v12) (* (- 1.0) (* (+ (+ (- 1.0) v4) (* (- 1.0) (* 2.0 v8))) v12))) (+ v15 (* (- 1.0) v18)))))))
(assert (and (and (and (and (and (and (<= 3.0 v1) (<= 2.0 v4)) (<= 1.0 v8)) (<= 0.0 v12)) (<= 0.0 v15)) (<= 0.0 v18)) (and t50 (not (= v1 0.0)))))
; True facts about the terms that the other variables stand for:
(assert (or (not (not (= v1 0.0))) (= (* v32 v1) (* (+ 1.0 (* v1 (* (+ (- 1.0) v4) v12))) (+ v15 (* (- 1.0) v18))))))
(assert (or (not (not (= v1 0.0))) (= (* v41 v1) (* (+ 1.0 (* v1 (* (+ (+ (- 1.0) v4) (* (- 1.0) (* 2.0 v8))) v12))) (+ v15 (* (- 1.0) v18))))))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 2 cannot fail.
(declare-const v1 Real) ; horizon
(declare-const v4 Real) ; d
(declare-const v8 Real) ; wrong
(declare-const v12 Real) ; delta
(declare-const v15 Real) ; goal
(declare-const v18 Real) ; onward
(declare-const v34 Real) ; (((1 + (horizon * (... * delta))) * (goal + (-1 * onward))) / horizon)
(declare-const v43 Real) ; (((1 + (horizon * (... * delta))) * (goal + (-1 * onward))) / horizon)
(define-fun t53 () Bool (and (and (and (and (and (and (<= 3.0 v1) (<= 2.0 v4)) (<= 1.0 v8)) (<= 0.0 v12)) (<= 0.0 v15)) (<= 0.0 v18)) (and (and (and (<= v8 (+ (- 1.0) v4)) (<= v18 v15)) (not (<= (* (* 2.0 v12) (+ v15 (* (- 1.0) v18))) (+ (+ v18 v34) (* (- 1.0) (+ v18 v43)))))) (not (= v1 0.0)))))
(assert t53)
; True facts about the terms that the other variables stand for:
(assert (or (not (not (= v1 0.0))) (= (* v34 v1) (* (+ 1.0 (* v1 (* (+ (- 1.0) v4) v12))) (+ v15 (* (- 1.0) v18))))))
(assert (or (not (not (= v1 0.0))) (= (* v43 v1) (* (+ 1.0 (* v1 (* (+ (+ (- 1.0) v4) (* (- 1.0) (* 2.0 v8))) v12))) (+ v15 (* (- 1.0) v18))))))
(check-sat-using (using-params qfnra-nlsat))

; Written by linrl: f881a5be3dc4b2af
