; Each obligation is proved by the answer unsat. To check them all: z3 FILE

; No root, log, quotient or power leaves its domain.
(declare-const v1 Real) ; diagonal_0
(declare-const v3 Real) ; diagonal_1
(declare-const v7 Real) ; square
(declare-const v14 Real) ; corner
(define-fun t28 () Bool (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 0.0 v7)) (<= v7 1.0)) (not (and (or (not (<= 1.0 (+ (* v1 v3) (* (- 1.0) (* v14 v14))))) (not (= (ite (<= 1.0 (+ (* v1 v3) (* (- 1.0) (* v14 v14)))) (+ (* v1 v3) (* (- 1.0) (* v14 v14))) 1.0) 0.0))) (< 0.0 (+ 1.0 v7))))))
(assert t28)
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 1 cannot fail.
(declare-const v1 Real) ; diagonal_0
(declare-const v3 Real) ; diagonal_1
(declare-const v7 Real) ; square
(declare-const v14 Real) ; corner
(declare-const v19 Real) ; phi_0
(declare-const v22 Real) ; phi_1
(declare-const v44 Real) ; (((((phi_1 * diagonal_0) + (... * corner)) * phi_1) + (((phi_1 * corner) + (... * diagonal_1)) * (-1 * phi_0))) / ite((1 <= ((diagonal_0 * diagonal_1) + (-1 * ...))), ((diagonal_0 * diagonal_1) + (-1 * (corner * corner))), 1))
(define-fun t49 () Bool (and (<= 1.0 (+ (* v1 v3) (* (- 1.0) (* v14 v14)))) (not (= (+ (* (+ v1 (* v19 v19)) (+ v3 (* v22 v22))) (* (- 1.0) (* (+ v14 (* v19 v22)) (+ v14 (* v22 v19))))) (* (+ (* v1 v3) (* (- 1.0) (* v14 v14))) (+ 1.0 v44))))))
(define-fun t56 () Bool (= (* v44 (ite (<= 1.0 (+ (* v1 v3) (* (- 1.0) (* v14 v14)))) (+ (* v1 v3) (* (- 1.0) (* v14 v14))) 1.0)) (+ (* (+ (* v22 v1) (* (* (- 1.0) v19) v14)) v22) (* (+ (* v22 v14) (* (* (- 1.0) v19) v3)) (* (- 1.0) v19)))))
(assert (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 0.0 v7)) (<= v7 1.0)) (and t49 (not (= (ite (<= 1.0 (+ (* v1 v3) (* (- 1.0) (* v14 v14)))) (+ (* v1 v3) (* (- 1.0) (* v14 v14))) 1.0) 0.0)))))
; True facts about the terms that the other variables stand for:
(assert (or (not (not (= (ite (<= 1.0 (+ (* v1 v3) (* (- 1.0) (* v14 v14)))) (+ (* v1 v3) (* (- 1.0) (* v14 v14))) 1.0) 0.0))) t56))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 2 cannot fail.
(declare-const v1 Real) ; diagonal_0
(declare-const v3 Real) ; diagonal_1
(declare-const v7 Real) ; square
(declare-const v14 Real) ; log((1 + square))
(assert (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 0.0 v7)) (<= v7 1.0)) (and (not (<= v7 (* 2.0 v14))) (< 0.0 (+ 1.0 v7)))))
; True facts about the terms that the other variables stand for:
(assert (or (not (< 0.0 (+ 1.0 v7))) (or (or (and (< 0.0 v14) (< 1.0 (+ 1.0 v7))) (and (< v14 0.0) (< (+ 1.0 v7) 1.0))) (and (= v14 0.0) (= (+ 1.0 v7) 1.0)))))
(assert (or (not (< 0.0 (+ 1.0 v7))) (or (and (< v14 (+ (- 1.0) (+ 1.0 v7))) (< (+ (- 1.0) (+ 1.0 v7)) (* v14 (+ 1.0 v7)))) (and (and (= (+ (- 1.0) (+ 1.0 v7)) 0.0) (<= 0.0 v14)) (<= v14 0.0)))))
(check-sat-using (using-params qfnra-nlsat))

; Written by linrl: b86ad43f8113da89
