; Each obligation is proved by the answer unsat. To check them all: z3 FILE

; Comparison 1 cannot fail.
(declare-const v1 Real) ; most
(declare-const v4 Real) ; sum_0
(declare-const v7 Real) ; sum_1
(declare-const v10 Real) ; sum_2
(declare-const v13 Real) ; p_0
(declare-const v18 Real) ; p_1
(define-fun t43 () Real (* 1.0 (+ v4 (* (- 1.0) (+ (+ (* v13 v4) (* v18 v7)) (* (+ (+ 1.0 (* (- 1.0) v13)) (* (- 1.0) v18)) v10)))) (+ v4 (* (- 1.0) (+ (+ (* v13 v4) (* v18 v7)) (* (+ (+ 1.0 (* (- 1.0) v13)) (* (- 1.0) v18)) v10))))))
(define-fun t46 () Real (* 1.0 (+ v7 (* (- 1.0) (+ (+ (* v13 v4) (* v18 v7)) (* (+ (+ 1.0 (* (- 1.0) v13)) (* (- 1.0) v18)) v10)))) (+ v7 (* (- 1.0) (+ (+ (* v13 v4) (* v18 v7)) (* (+ (+ 1.0 (* (- 1.0) v13)) (* (- 1.0) v18)) v10))))))
(define-fun t50 () Real (* 1.0 (+ v10 (* (- 1.0) (+ (+ (* v13 v4) (* v18 v7)) (* (+ (+ 1.0 (* (- 1.0) v13)) (* (- 1.0) v18)) v10)))) (+ v10 (* (- 1.0) (+ (+ (* v13 v4) (* v18 v7)) (* (+ (+ 1.0 (* (- 1.0) v13)) (* (- 1.0) v18)) v10))))))
(define-fun t61 () Bool (<= (+ (+ (* v13 t43) (* v18 t46)) (* (+ (+ 1.0 (* (- 1.0) v13)) (* (- 1.0) v18)) t50)) (+ (+ (* v13 (* 1.0 v4 v4)) (* v18 (* 1.0 v7 v7))) (* (+ (+ 1.0 (* (- 1.0) v13)) (* (- 1.0) v18)) (* 1.0 v10 v10)))))
(define-fun t64 () Bool (and (and (and (and (and (and (and (and (<= 1.0 v1) (<= 0.0 v4)) (<= 0.0 v7)) (<= 0.0 v10)) (<= 0.0 v13)) (<= v13 1.0)) (<= 0.0 v18)) (<= v18 1.0)) (and (and (<= (+ v13 v18) 1.0) (<= (ite (<= v10 (ite (<= v7 v4) v4 v7)) (ite (<= v7 v4) v4 v7) v10) v1)) (not t61))))
(assert t64)
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 2 cannot fail.
(declare-const v1 Real) ; most
(declare-const v4 Real) ; sum_0
(declare-const v7 Real) ; sum_1
(declare-const v10 Real) ; sum_2
(declare-const v13 Real) ; p_0
(declare-const v18 Real) ; p_1
(define-fun t50 () Bool (<= (+ (+ (* v13 (* 1.0 v4 v4)) (* v18 (* 1.0 v7 v7))) (* (+ (+ 1.0 (* (- 1.0) v13)) (* (- 1.0) v18)) (* 1.0 v10 v10))) (* v1 (+ (+ (* v13 v4) (* v18 v7)) (* (+ (+ 1.0 (* (- 1.0) v13)) (* (- 1.0) v18)) v10)))))
(define-fun t53 () Bool (and (and (and (and (and (and (and (and (<= 1.0 v1) (<= 0.0 v4)) (<= 0.0 v7)) (<= 0.0 v10)) (<= 0.0 v13)) (<= v13 1.0)) (<= 0.0 v18)) (<= v18 1.0)) (and (and (<= (+ v13 v18) 1.0) (<= (ite (<= v10 (ite (<= v7 v4) v4 v7)) (ite (<= v7 v4) v4 v7) v10) v1)) (not t50))))
(assert t53)
(check-sat-using (using-params qfnra-nlsat))

; Written by linrl: c13bde5d60529c75
