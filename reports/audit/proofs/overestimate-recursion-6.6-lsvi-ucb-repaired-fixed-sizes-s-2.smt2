; Each obligation is proved by the answer unsat. To check them all: z3 FILE

; Comparison 1 cannot fail.
(declare-const v1 Real) ; horizon
(declare-const v4 Real) ; r
(declare-const v7 Real) ; p
(declare-const v10 Real) ; bonus
(declare-const v13 Real) ; own_0
(declare-const v16 Real) ; own_1
(declare-const v23 Real) ; error
(declare-const v31 Real) ; v_0
(declare-const v33 Real) ; v_1
(define-fun t46 () Real (+ (ite (<= (+ (+ (+ v4 (+ (* (+ 1.0 (* (- 1.0) v7)) v31) (* v7 v33))) v23) v10) v1) (+ (+ (+ v4 (+ (* (+ 1.0 (* (- 1.0) v7)) v31) (* v7 v33))) v23) v10) v1) (* (- 1.0) (+ v4 (+ (* (+ 1.0 (* (- 1.0) v7)) v13) (* v7 v16))))))
(define-fun t62 () Bool (and (<= (ite (<= 0.0 v23) v23 (* (- 1.0) v23)) v10) (not (<= t46 (+ (+ (+ v31 (* (- 1.0) v13)) (+ (+ (* (+ 1.0 (* (- 1.0) v7)) (+ v31 (* (- 1.0) v13))) (* v7 (+ v33 (* (- 1.0) v16)))) (* (- 1.0) (+ v31 (* (- 1.0) v13))))) (* 2.0 v10))))))
(assert (and (and (and (and (and (and (and (<= 1.0 v1) (<= 0.0 v4)) (<= 0.0 v7)) (<= 0.0 v10)) (<= 0.0 v13)) (<= 0.0 v16)) (and (<= v4 1.0) (<= v7 1.0))) t62))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 2 cannot fail.
(declare-const v1 Real) ; horizon
(declare-const v4 Real) ; r
(declare-const v7 Real) ; p
(declare-const v10 Real) ; bonus
(declare-const v13 Real) ; own_0
(declare-const v16 Real) ; own_1
(declare-const v23 Real) ; error
(declare-const v31 Real) ; v_0
(declare-const v33 Real) ; v_1
(define-fun t46 () Real (+ (ite (<= (+ (+ (+ v4 (+ (* (+ 1.0 (* (- 1.0) v7)) v31) (* v7 v33))) v23) v10) v1) (+ (+ (+ v4 (+ (* (+ 1.0 (* (- 1.0) v7)) v31) (* v7 v33))) v23) v10) v1) (* (- 1.0) (+ v4 (+ (* (+ 1.0 (* (- 1.0) v7)) v13) (* v7 v16))))))
(define-fun t62 () Bool (and (<= (ite (<= 0.0 v23) v23 (* (- 1.0) v23)) v10) (not (<= t46 (+ (+ (+ v33 (* (- 1.0) v16)) (+ (+ (* (+ 1.0 (* (- 1.0) v7)) (+ v31 (* (- 1.0) v13))) (* v7 (+ v33 (* (- 1.0) v16)))) (* (- 1.0) (+ v33 (* (- 1.0) v16))))) (* 2.0 v10))))))
(assert (and (and (and (and (and (and (and (<= 1.0 v1) (<= 0.0 v4)) (<= 0.0 v7)) (<= 0.0 v10)) (<= 0.0 v13)) (<= 0.0 v16)) (and (<= v4 1.0) (<= v7 1.0))) t62))
(check-sat-using (using-params qfnra-nlsat))
