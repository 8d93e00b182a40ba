; Each obligation is proved by the answer unsat. To check them all: z3 FILE

; No root, log, quotient or power leaves its domain.
(declare-const v1 Real) ; horizon
(declare-const v4 Real) ; d
(declare-const v7 Real) ; ratio
(declare-const v11 Real) ; rounding
(declare-const v26 Real) ; (1 / (((3 * d) * horizon) * ratio))
(declare-const v38 Real) ; (1 / horizon)
(declare-const v39 Real) ; ((1 / horizon) / (32 * (1/2 * (1 / ...))^2))
(define-fun t46 () Bool (and (and (and (not (= v1 0.0)) (not (= (* (* (* 3.0 v4) v1) v7) 0.0))) (not (= (* 32.0 (* 1.0 (* (/ 1.0 2.0) v26) (* (/ 1.0 2.0) v26))) 0.0))) (or (not (<= 0.0 (+ v39 (* (- 1.0) v11)))) (and (and (not (= v1 0.0)) (not (= (* (* (* 3.0 v4) v1) v7) 0.0))) (not (= (* 32.0 (* 1.0 (* (/ 1.0 2.0) v26) (* (/ 1.0 2.0) v26))) 0.0))))))
(declare-const v57 Real) ; (((2 * ite((0 <= ...), (... + ...), 0)) * (1/2 * (1 / ...))^2) / (1 / horizon))
(define-fun t61 () Bool (and (and (and (not (= v1 0.0)) (not (= (* (* (* 3.0 v4) v1) v7) 0.0))) (not (= (* 64.0 (* (/ 1.0 2.0) v26)) 0.0))) (and (and (not (= (* (* (* 3.0 v4) v1) v7) 0.0)) t46) (and (and (and (and t46 (not (= (* (* (* 3.0 v4) v1) v7) 0.0))) (not (= v1 0.0))) (not (= v38 0.0))) (<= 0.0 v57)))))
(define-fun t69 () Bool (not (and t61 (and (and (and (not (= v1 0.0)) (not (= (* (* (* 3.0 v4) v1) v7) 0.0))) (not (= (* 64.0 (* (/ 1.0 2.0) v26)) 0.0))) (and (not (= (* (* (* 3.0 v4) v1) v7) 0.0)) (not (= (* 640.0 v26) 0.0)))))))
(assert (and (and (and (and (and (<= 3.0 v1) (<= 1.0 v4)) (<= 1.0 v7)) (<= 0.0 v11)) (<= v11 1.0)) t69))
; True facts about the terms that the other variables stand for:
(assert (or (not (not (= (* (* (* 3.0 v4) v1) v7) 0.0))) (= (* v26 (* (* (* 3.0 v4) v1) v7)) 1.0)))
(assert (or (not (not (= v1 0.0))) (= (* v38 v1) 1.0)))
(assert (or (not (not (= (* 32.0 (* 1.0 (* (/ 1.0 2.0) v26) (* (/ 1.0 2.0) v26))) 0.0))) (= (* v39 (* 32.0 (* 1.0 (* (/ 1.0 2.0) v26) (* (/ 1.0 2.0) v26)))) v38)))
(assert (or (not (not (= v38 0.0))) (= (* v57 v38) (* (* 2.0 (ite (<= 0.0 (+ v39 (* (- 1.0) v11))) (+ v39 (* (- 1.0) v11)) 0.0)) (* 1.0 (* (/ 1.0 2.0) v26) (* (/ 1.0 2.0) v26))))))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 1 cannot fail.
(declare-const v1 Real) ; horizon
(declare-const v4 Real) ; d
(declare-const v7 Real) ; ratio
(declare-const v11 Real) ; rounding
(declare-const v22 Real) ; (1 / horizon)
(declare-const v29 Real) ; (1 / (((3 * d) * horizon) * ratio))
(declare-const v32 Real) ; ((((1/20 * horizon^2) * (-1 + d)) * (1 / horizon)) / (64 * (1/2 * (1 / (... * ratio)))))
(declare-const v38 Real) ; ((1 / horizon) / (32 * (1/2 * (1 / ...))^2))
(declare-const v47 Real) ; (((2 * ite((0 <= ...), (... + ...), 0)) * (1/2 * (1 / ...))^2) / (1 / horizon))
(declare-const v48 Real) ; (((2 * ite(..., ..., 0)) * (1/2 * ...)^2) / (1 / horizon))^(1/2)
(define-fun t67 () Bool (and (and (and (not (= v1 0.0)) (not (= (* (* (* 3.0 v4) v1) v7) 0.0))) (not (= (* 32.0 (* 1.0 (* (/ 1.0 2.0) v29) (* (/ 1.0 2.0) v29))) 0.0))) (or (not (<= 0.0 (+ v38 (* (- 1.0) v11)))) (and (and (not (= v1 0.0)) (not (= (* (* (* 3.0 v4) v1) v7) 0.0))) (not (= (* 32.0 (* 1.0 (* (/ 1.0 2.0) v29) (* (/ 1.0 2.0) v29))) 0.0))))))
(define-fun t77 () Bool (and (and (and (not (= v1 0.0)) (not (= (* (* (* 3.0 v4) v1) v7) 0.0))) (not (= (* 64.0 (* (/ 1.0 2.0) v29)) 0.0))) (and (and (not (= (* (* (* 3.0 v4) v1) v7) 0.0)) t67) (and (and (and (and t67 (not (= (* (* (* 3.0 v4) v1) v7) 0.0))) (not (= v1 0.0))) (not (= v22 0.0))) (<= 0.0 v47)))))
(define-fun t79 () Bool (and (and (and (and (and (<= 3.0 v1) (<= 1.0 v4)) (<= 1.0 v7)) (<= 0.0 v11)) (<= v11 1.0)) (and (not (<= v32 (* (* (* (* (* (/ 1.0 20.0) (* 1.0 v1 v1)) (* (/ 1.0 2.0) v29)) v4) (ite (<= 0.0 (+ v38 (* (- 1.0) v11))) (+ v38 (* (- 1.0) v11)) 0.0)) (+ 1.0 (* (- 1.0) v48))))) t77)))
(assert t79)
; True facts about the terms that the other variables stand for:
(assert (or (not (not (= v1 0.0))) (= (* v22 v1) 1.0)))
(assert (or (not (not (= (* (* (* 3.0 v4) v1) v7) 0.0))) (= (* v29 (* (* (* 3.0 v4) v1) v7)) 1.0)))
(assert (or (not (not (= (* 64.0 (* (/ 1.0 2.0) v29)) 0.0))) (= (* v32 (* 64.0 (* (/ 1.0 2.0) v29))) (* (* (* (/ 1.0 20.0) (* 1.0 v1 v1)) (+ (- 1.0) v4)) v22))))
(assert (or (not (not (= (* 32.0 (* 1.0 (* (/ 1.0 2.0) v29) (* (/ 1.0 2.0) v29))) 0.0))) (= (* v38 (* 32.0 (* 1.0 (* (/ 1.0 2.0) v29) (* (/ 1.0 2.0) v29)))) v22)))
(assert (or (not (not (= v22 0.0))) (= (* v47 v22) (* (* 2.0 (ite (<= 0.0 (+ v38 (* (- 1.0) v11))) (+ v38 (* (- 1.0) v11)) 0.0)) (* 1.0 (* (/ 1.0 2.0) v29) (* (/ 1.0 2.0) v29))))))
(assert (or (not (<= 0.0 v47)) (and (<= 0.0 v48) (= (* 1.0 v48 v48) v47))))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 2 cannot fail.
(declare-const v1 Real) ; horizon
(declare-const v4 Real) ; d
(declare-const v7 Real) ; ratio
(declare-const v11 Real) ; rounding
(declare-const v22 Real) ; (1 / horizon)
(declare-const v29 Real) ; (1 / (((3 * d) * horizon) * ratio))
(declare-const v32 Real) ; ((((1/20 * horizon^2) * (-1 + d)) * (1 / horizon)) / (64 * (1/2 * (1 / (... * ratio)))))
(declare-const v36 Real) ; ((horizon * (-1 + d)) / (640 * (1 / ((... * horizon) * ratio))))
(define-fun t51 () Bool (and (not (= v32 v36)) (and (and (and (not (= v1 0.0)) (not (= (* (* (* 3.0 v4) v1) v7) 0.0))) (not (= (* 64.0 (* (/ 1.0 2.0) v29)) 0.0))) (and (not (= (* (* (* 3.0 v4) v1) v7) 0.0)) (not (= (* 640.0 v29) 0.0))))))
(assert (and (and (and (and (and (<= 3.0 v1) (<= 1.0 v4)) (<= 1.0 v7)) (<= 0.0 v11)) (<= v11 1.0)) t51))
; True facts about the terms that the other variables stand for:
(assert (or (not (not (= v1 0.0))) (= (* v22 v1) 1.0)))
(assert (or (not (not (= (* (* (* 3.0 v4) v1) v7) 0.0))) (= (* v29 (* (* (* 3.0 v4) v1) v7)) 1.0)))
(assert (or (not (not (= (* 64.0 (* (/ 1.0 2.0) v29)) 0.0))) (= (* v32 (* 64.0 (* (/ 1.0 2.0) v29))) (* (* (* (/ 1.0 20.0) (* 1.0 v1 v1)) (+ (- 1.0) v4)) v22))))
(assert (or (not (not (= (* 640.0 v29) 0.0))) (= (* v36 (* 640.0 v29)) (* v1 (+ (- 1.0) v4)))))
(check-sat-using (using-params qfnra-nlsat))

; Written by linrl: 3174ef74152c58fa
