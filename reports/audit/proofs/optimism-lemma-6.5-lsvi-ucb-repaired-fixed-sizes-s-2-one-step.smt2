; Each obligation is proved by the answer unsat. To check them all: z3 FILE

; Comparison 1 cannot fail.
(declare-const v1 Real) ; horizon
(declare-const v4 Real) ; r
(declare-const v7 Real) ; p
(declare-const v10 Real) ; bonus
(declare-const v13 Real) ; optimal_0
(declare-const v16 Real) ; optimal_1
(declare-const v24 Real) ; v_1
(declare-const v27 Real) ; v_0
(declare-const v38 Real) ; error
(define-fun t43 () Bool (and (and (<= (ite (<= (+ v16 (* (- 1.0) v24)) (+ v13 (* (- 1.0) v27))) (+ v13 (* (- 1.0) v27)) (+ v16 (* (- 1.0) v24))) 0.0) (<= (ite (<= v16 v13) v13 v16) (+ (- 1.0) v1))) (<= (ite (<= 0.0 v38) v38 (* (- 1.0) v38)) v10)))
(define-fun t58 () Bool (<= (+ v4 (+ (* (+ 1.0 (* (- 1.0) v7)) v13) (* v7 v16))) (ite (<= (+ (+ (+ v4 (+ (* (+ 1.0 (* (- 1.0) v7)) v27) (* v7 v24))) v38) v10) v1) (+ (+ (+ v4 (+ (* (+ 1.0 (* (- 1.0) v7)) v27) (* v7 v24))) v38) v10) v1)))
(assert (and (and (and (and (and (and (and (<= 1.0 v1) (<= 0.0 v4)) (<= 0.0 v7)) (<= 0.0 v10)) (<= 0.0 v13)) (<= 0.0 v16)) (and (<= v4 1.0) (<= v7 1.0))) (and t43 (not t58))))
(check-sat-using (using-params qfnra-nlsat))
