; Each obligation is proved by the answer unsat. To check them all: z3 FILE

; No root, log, quotient or power leaves its domain.
(declare-const v1 Real) ; diagonal_0
(declare-const v3 Real) ; diagonal_1
(declare-const v7 Real) ; beta
(declare-const v12 Real) ; corner
(declare-const v22 Real) ; error_0
(declare-const v24 Real) ; error_1
(define-fun t37 () Bool (or (not (and (<= 1.0 (+ (* v1 v3) (* (- 1.0) (* v12 v12)))) (<= (+ (* (+ (* v22 v1) (* v24 v12)) v22) (* (+ (* v22 v12) (* v24 v3)) v24)) (* 1.0 v7 v7)))) (not (= (ite (<= 1.0 (+ (* v1 v3) (* (- 1.0) (* v12 v12)))) (+ (* v1 v3) (* (- 1.0) (* v12 v12))) 1.0) 0.0))))
(define-fun t40 () Bool (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 0.0 v7)) (not (and (or (not (<= 1.0 (+ (* v1 v3) (* (- 1.0) (* v12 v12))))) (not (= (ite (<= 1.0 (+ (* v1 v3) (* (- 1.0) (* v12 v12)))) (+ (* v1 v3) (* (- 1.0) (* v12 v12))) 1.0) 0.0))) t37))))
(assert t40)
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 1 cannot fail.
(declare-const v1 Real) ; diagonal_0
(declare-const v3 Real) ; diagonal_1
(declare-const v7 Real) ; beta
(declare-const v12 Real) ; corner
(declare-const v17 Real) ; phi_0
(declare-const v18 Real) ; error_0
(declare-const v20 Real) ; phi_1
(declare-const v21 Real) ; error_1
(declare-const v36 Real) ; (((((phi_1 * diagonal_0) + (... * corner)) * phi_1) + (((phi_1 * corner) + (... * diagonal_1)) * (-1 * phi_0))) / ite((1 <= ((diagonal_0 * diagonal_1) + (-1 * ...))), ((diagonal_0 * diagonal_1) + (-1 * (corner * corner))), 1))
(define-fun t49 () Bool (and (<= 1.0 (+ (* v1 v3) (* (- 1.0) (* v12 v12)))) (not (<= (* 1.0 (+ (* v17 v18) (* v20 v21)) (+ (* v17 v18) (* v20 v21))) (* v36 (+ (* (+ (* v18 v1) (* v21 v12)) v18) (* (+ (* v18 v12) (* v21 v3)) v21)))))))
(define-fun t56 () Bool (= (* v36 (ite (<= 1.0 (+ (* v1 v3) (* (- 1.0) (* v12 v12)))) (+ (* v1 v3) (* (- 1.0) (* v12 v12))) 1.0)) (+ (* (+ (* v20 v1) (* (* (- 1.0) v17) v12)) v20) (* (+ (* v20 v12) (* (* (- 1.0) v17) v3)) (* (- 1.0) v17)))))
(assert (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 0.0 v7)) (and t49 (not (= (ite (<= 1.0 (+ (* v1 v3) (* (- 1.0) (* v12 v12)))) (+ (* v1 v3) (* (- 1.0) (* v12 v12))) 1.0) 0.0)))))
; True facts about the terms that the other variables stand for:
(assert (or (not (not (= (ite (<= 1.0 (+ (* v1 v3) (* (- 1.0) (* v12 v12)))) (+ (* v1 v3) (* (- 1.0) (* v12 v12))) 1.0) 0.0))) t56))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 2 cannot fail.
(declare-const v1 Real) ; diagonal_0
(declare-const v3 Real) ; diagonal_1
(declare-const v7 Real) ; beta
(declare-const v12 Real) ; corner
(declare-const v17 Real) ; error_0
(declare-const v19 Real) ; error_1
(declare-const v31 Real) ; phi_1
(declare-const v33 Real) ; phi_0
(declare-const v44 Real) ; (((((phi_1 * diagonal_0) + (... * corner)) * phi_1) + (((phi_1 * corner) + (... * diagonal_1)) * (-1 * phi_0))) / ite((1 <= ((diagonal_0 * diagonal_1) + (-1 * ...))), ((diagonal_0 * diagonal_1) + (-1 * (corner * corner))), 1))
(define-fun t49 () Bool (and (and (<= 1.0 (+ (* v1 v3) (* (- 1.0) (* v12 v12)))) (<= (+ (* (+ (* v17 v1) (* v19 v12)) v17) (* (+ (* v17 v12) (* v19 v3)) v19)) (* 1.0 v7 v7))) (not (<= (* v44 (+ (* (+ (* v17 v1) (* v19 v12)) v17) (* (+ (* v17 v12) (* v19 v3)) v19))) (* (* 1.0 v7 v7) v44)))))
(define-fun t56 () Bool (= (* v44 (ite (<= 1.0 (+ (* v1 v3) (* (- 1.0) (* v12 v12)))) (+ (* v1 v3) (* (- 1.0) (* v12 v12))) 1.0)) (+ (* (+ (* v31 v1) (* (* (- 1.0) v33) v12)) v31) (* (+ (* v31 v12) (* (* (- 1.0) v33) v3)) (* (- 1.0) v33)))))
(assert (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (<= 0.0 v7)) (and t49 (not (= (ite (<= 1.0 (+ (* v1 v3) (* (- 1.0) (* v12 v12)))) (+ (* v1 v3) (* (- 1.0) (* v12 v12))) 1.0) 0.0)))))
; True facts about the terms that the other variables stand for:
(assert (or (not (not (= (ite (<= 1.0 (+ (* v1 v3) (* (- 1.0) (* v12 v12)))) (+ (* v1 v3) (* (- 1.0) (* v12 v12))) 1.0) 0.0))) t56))
(check-sat-using (using-params qfnra-nlsat))

; Written by linrl: b903a0f63e8e5106
