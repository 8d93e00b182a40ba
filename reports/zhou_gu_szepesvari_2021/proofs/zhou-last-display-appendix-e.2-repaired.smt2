; Each obligation is proved by the answer unsat. To check them all: z3 FILE

; No root, log, quotient or power leaves its domain.
(declare-const v1 Real) ; d
(declare-const v3 Real) ; K
(declare-const v7 Real) ; delta
(declare-const v21 Real) ; (delta / K)
(declare-const v25 Real) ; 2^(1/2)
(declare-const v33 Real) ; ((2 * K) / delta)
(define-fun t45 () Bool (and (and (and (and (not (= v3 0.0)) (<= 0.0 v21)) (not (= (* 4.0 v25) 0.0))) (and (and (not (= v7 0.0)) (<= 0.0 v33)) (and (and (not (= v3 0.0)) (<= 0.0 v21)) (not (= (* 4.0 v25) 0.0))))) (and (<= 0.0 (* v3 v7)) (not (= (* 8.0 v25) 0.0)))))
(assert (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (< 0.0 v7)) (<= v7 (/ 1.0 3.0))) (not (or (not (<= (* 1.0 v1 v1) (* (* 2.0 v7) v3))) t45))))
; True facts about the terms that the other variables stand for:
(assert (or (not (not (= v3 0.0))) (= (* v21 v3) v7)))
(assert (and (<= 0.0 v25) (= (* 1.0 v25 v25) 2.0)))
(assert (or (not (not (= v7 0.0))) (= (* v33 v7) (* 2.0 v3))))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 1 cannot fail.
(declare-const v1 Real) ; d
(declare-const v3 Real) ; K
(declare-const v7 Real) ; delta
(declare-const v18 Real) ; (delta / K)
(declare-const v19 Real) ; (delta / K)^(1/2)
(declare-const v21 Real) ; 2^(1/2)
(declare-const v23 Real) ; ((delta / K)^(1/2) / (4 * 2^(1/2)))
(declare-const v29 Real) ; ((2 * K) / delta)
(declare-const v30 Real) ; ((2 * K) / delta)^(1/2)
(declare-const v37 Real) ; (K * delta)^(1/2)
(declare-const v41 Real) ; ((d * (K * delta)^(1/2)) / (8 * 2^(1/2)))
(define-fun t63 () Bool (and (and (and (and (not (= v3 0.0)) (<= 0.0 v18)) (not (= (* 4.0 v21) 0.0))) (and (and (not (= v7 0.0)) (<= 0.0 v29)) (and (and (not (= v3 0.0)) (<= 0.0 v18)) (not (= (* 4.0 v21) 0.0))))) (and (<= 0.0 (* v3 v7)) (not (= (* 8.0 v21) 0.0)))))
(define-fun t65 () Bool (and (and (and (and (<= 1.0 v1) (<= 1.0 v3)) (< 0.0 v7)) (<= v7 (/ 1.0 3.0))) (and (and (<= (* 1.0 v1 v1) (* (* 2.0 v7) v3)) (not (= (* (* (* (* 2.0 v23) v1) v3) (+ 1.0 (* (- 1.0) (* (* 2.0 v30) v23)))) (* 2.0 v41)))) t63)))
(assert t65)
; True facts about the terms that the other variables stand for:
(assert (or (not (not (= v3 0.0))) (= (* v18 v3) v7)))
(assert (or (not (<= 0.0 v18)) (and (<= 0.0 v19) (= (* 1.0 v19 v19) v18))))
(assert (and (<= 0.0 v21) (= (* 1.0 v21 v21) 2.0)))
(assert (or (not (not (= (* 4.0 v21) 0.0))) (= (* v23 (* 4.0 v21)) v19)))
(assert (or (not (not (= v7 0.0))) (= (* v29 v7) (* 2.0 v3))))
(assert (or (not (<= 0.0 v29)) (and (<= 0.0 v30) (= (* 1.0 v30 v30) v29))))
(assert (or (not (<= 0.0 (* v3 v7))) (and (<= 0.0 v37) (= (* 1.0 v37 v37) (* v3 v7)))))
(assert (or (not (not (= (* 8.0 v21) 0.0))) (= (* v41 (* 8.0 v21)) (* v1 v37))))
(check-sat-using (using-params qfnra-nlsat))

; Written by linrl: 0890eb899dbcf836
