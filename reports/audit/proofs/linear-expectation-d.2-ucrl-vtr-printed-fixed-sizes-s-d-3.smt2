; Each obligation is proved by the answer unsat. To check them all: z3 FILE

; Comparison 1 cannot fail.
(declare-const v0 Real) ; phi_00
(declare-const v1 Real) ; theta_0
(declare-const v3 Real) ; phi_01
(declare-const v4 Real) ; theta_1
(declare-const v7 Real) ; phi_02
(declare-const v8 Real) ; theta_2
(declare-const v11 Real) ; v_0
(declare-const v13 Real) ; phi_10
(declare-const v15 Real) ; phi_11
(declare-const v18 Real) ; phi_12
(declare-const v21 Real) ; v_1
(declare-const v24 Real) ; phi_20
(declare-const v26 Real) ; phi_21
(declare-const v29 Real) ; phi_22
(declare-const v32 Real) ; v_2
(define-fun t55 () Bool (= (+ (+ (* (+ (+ (* v0 v1) (* v3 v4)) (* v7 v8)) v11) (* (+ (+ (* v13 v1) (* v15 v4)) (* v18 v8)) v21)) (* (+ (+ (* v24 v1) (* v26 v4)) (* v29 v8)) v32)) (+ (+ (* (+ (+ (* v11 v0) (* v21 v13)) (* v32 v24)) v1) (* (+ (+ (* v11 v3) (* v21 v15)) (* v32 v26)) v4)) (* (+ (+ (* v11 v7) (* v21 v18)) (* v32 v29)) v8))))
(assert (not t55))
(check-sat-using (using-params qfnra-nlsat))

; Written by linrl: 9bc20a885d4626d2
