; Each obligation is proved by the answer unsat. To check them all: z3 FILE

; Comparison 1 cannot fail.
(declare-const v1 Real) ; least
(declare-const v3 Real) ; gap
(declare-const v6 Real) ; short
(assert (and (and (and (<= 0.0 v1) (<= 0.0 v3)) (<= 0.0 v6)) (and (and (and (or (<= v3 0.0) (<= v1 v3)) (<= v3 (* 2.0 v1))) (<= v3 v6)) (not (<= v3 (ite (<= v1 v6) (* 2.0 v1) 0.0))))))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 2 cannot fail.
(declare-const v1 Real) ; least
(declare-const v3 Real) ; gap
(declare-const v6 Real) ; short
(define-fun t28 () Bool (and (and (and (<= 0.0 v1) (<= 0.0 v3)) (<= 0.0 v6)) (and (and (and (or (<= v3 0.0) (<= v1 v3)) (<= v3 (* 4.0 v1))) (<= v3 v6)) (not (<= v3 (+ (ite (<= v1 v6) (* 2.0 v1) 0.0) (ite (<= (* 2.0 v1) v6) (* 4.0 v1) 0.0)))))))
(assert t28)
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 3 cannot fail.
(declare-const v1 Real) ; least
(declare-const v3 Real) ; gap
(declare-const v6 Real) ; short
(define-fun t32 () Bool (and (and (and (or (<= v3 0.0) (<= v1 v3)) (<= v3 (* 8.0 v1))) (<= v3 v6)) (not (<= v3 (+ (+ (ite (<= v1 v6) (* 2.0 v1) 0.0) (ite (<= (* 2.0 v1) v6) (* 4.0 v1) 0.0)) (ite (<= (* 4.0 v1) v6) (* 8.0 v1) 0.0))))))
(assert (and (and (and (<= 0.0 v1) (<= 0.0 v3)) (<= 0.0 v6)) t32))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 4 cannot fail.
(declare-const v1 Real) ; least
(declare-const v3 Real) ; gap
(declare-const v6 Real) ; short
(define-fun t37 () Bool (and (and (and (or (<= v3 0.0) (<= v1 v3)) (<= v3 (* 16.0 v1))) (<= v3 v6)) (not (<= v3 (+ (+ (+ (ite (<= v1 v6) (* 2.0 v1) 0.0) (ite (<= (* 2.0 v1) v6) (* 4.0 v1) 0.0)) (ite (<= (* 4.0 v1) v6) (* 8.0 v1) 0.0)) (ite (<= (* 8.0 v1) v6) (* 16.0 v1) 0.0))))))
(assert (and (and (and (<= 0.0 v1) (<= 0.0 v3)) (<= 0.0 v6)) t37))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 5 cannot fail.
(declare-const v1 Real) ; least
(declare-const v3 Real) ; gap
(declare-const v6 Real) ; short
(define-fun t39 () Real (+ (+ (+ (+ (ite (<= v1 v6) (* 2.0 v1) 0.0) (ite (<= (* 2.0 v1) v6) (* 4.0 v1) 0.0)) (ite (<= (* 4.0 v1) v6) (* 8.0 v1) 0.0)) (ite (<= (* 8.0 v1) v6) (* 16.0 v1) 0.0)) (ite (<= (* 16.0 v1) v6) (* 32.0 v1) 0.0)))
(assert (and (and (and (<= 0.0 v1) (<= 0.0 v3)) (<= 0.0 v6)) (and (and (and (or (<= v3 0.0) (<= v1 v3)) (<= v3 (* 32.0 v1))) (<= v3 v6)) (not (<= v3 t39)))))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 6 cannot fail.
(declare-const v1 Real) ; least
(declare-const v3 Real) ; gap
(declare-const v6 Real) ; short
(define-fun t41 () Real (+ (+ (+ (+ (ite (<= v1 v6) (* 2.0 v1) 0.0) (ite (<= (* 2.0 v1) v6) (* 4.0 v1) 0.0)) (ite (<= (* 4.0 v1) v6) (* 8.0 v1) 0.0)) (ite (<= (* 8.0 v1) v6) (* 16.0 v1) 0.0)) (ite (<= (* 16.0 v1) v6) (* 32.0 v1) 0.0)))
(assert (and (and (and (<= 0.0 v1) (<= 0.0 v3)) (<= 0.0 v6)) (and (and (and (or (<= v3 0.0) (<= v1 v3)) (<= v3 (* 64.0 v1))) (<= v3 v6)) (not (<= v3 (+ t41 (ite (<= (* 32.0 v1) v6) (* 64.0 v1) 0.0)))))))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 7 cannot fail.
(declare-const v1 Real) ; least
(declare-const v3 Real) ; gap
(declare-const v6 Real) ; short
(define-fun t41 () Real (+ (+ (+ (+ (ite (<= v1 v6) (* 2.0 v1) 0.0) (ite (<= (* 2.0 v1) v6) (* 4.0 v1) 0.0)) (ite (<= (* 4.0 v1) v6) (* 8.0 v1) 0.0)) (ite (<= (* 8.0 v1) v6) (* 16.0 v1) 0.0)) (ite (<= (* 16.0 v1) v6) (* 32.0 v1) 0.0)))
(define-fun t53 () Bool (and (and (and (<= 0.0 v1) (<= 0.0 v3)) (<= 0.0 v6)) (and (and (and (or (<= v3 0.0) (<= v1 v3)) (<= v3 (* 128.0 v1))) (<= v3 v6)) (not (<= v3 (+ (+ t41 (ite (<= (* 32.0 v1) v6) (* 64.0 v1) 0.0)) (ite (<= (* 64.0 v1) v6) (* 128.0 v1) 0.0)))))))
(assert t53)
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 8 cannot fail.
(declare-const v1 Real) ; least
(declare-const v3 Real) ; gap
(declare-const v6 Real) ; short
(define-fun t41 () Real (+ (+ (+ (+ (ite (<= v1 v6) (* 2.0 v1) 0.0) (ite (<= (* 2.0 v1) v6) (* 4.0 v1) 0.0)) (ite (<= (* 4.0 v1) v6) (* 8.0 v1) 0.0)) (ite (<= (* 8.0 v1) v6) (* 16.0 v1) 0.0)) (ite (<= (* 16.0 v1) v6) (* 32.0 v1) 0.0)))
(define-fun t57 () Bool (and (and (and (or (<= v3 0.0) (<= v1 v3)) (<= v3 (* 256.0 v1))) (<= v3 v6)) (not (<= v3 (+ (+ (+ t41 (ite (<= (* 32.0 v1) v6) (* 64.0 v1) 0.0)) (ite (<= (* 64.0 v1) v6) (* 128.0 v1) 0.0)) (ite (<= (* 128.0 v1) v6) (* 256.0 v1) 0.0))))))
(assert (and (and (and (<= 0.0 v1) (<= 0.0 v3)) (<= 0.0 v6)) t57))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 9 cannot fail.
(declare-const v1 Real) ; least
(declare-const v3 Real) ; gap
(declare-const v6 Real) ; short
(define-fun t41 () Real (+ (+ (+ (+ (ite (<= v1 v6) (* 2.0 v1) 0.0) (ite (<= (* 2.0 v1) v6) (* 4.0 v1) 0.0)) (ite (<= (* 4.0 v1) v6) (* 8.0 v1) 0.0)) (ite (<= (* 8.0 v1) v6) (* 16.0 v1) 0.0)) (ite (<= (* 16.0 v1) v6) (* 32.0 v1) 0.0)))
(define-fun t60 () Bool (<= v3 (+ (+ (+ (+ t41 (ite (<= (* 32.0 v1) v6) (* 64.0 v1) 0.0)) (ite (<= (* 64.0 v1) v6) (* 128.0 v1) 0.0)) (ite (<= (* 128.0 v1) v6) (* 256.0 v1) 0.0)) (ite (<= (* 256.0 v1) v6) (* 512.0 v1) 0.0))))
(assert (and (and (and (<= 0.0 v1) (<= 0.0 v3)) (<= 0.0 v6)) (and (and (and (or (<= v3 0.0) (<= v1 v3)) (<= v3 (* 512.0 v1))) (<= v3 v6)) (not t60))))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 10 cannot fail.
(declare-const v1 Real) ; least
(declare-const v3 Real) ; gap
(declare-const v6 Real) ; short
(define-fun t41 () Real (+ (+ (+ (+ (ite (<= v1 v6) (* 2.0 v1) 0.0) (ite (<= (* 2.0 v1) v6) (* 4.0 v1) 0.0)) (ite (<= (* 4.0 v1) v6) (* 8.0 v1) 0.0)) (ite (<= (* 8.0 v1) v6) (* 16.0 v1) 0.0)) (ite (<= (* 16.0 v1) v6) (* 32.0 v1) 0.0)))
(define-fun t64 () Real (+ (+ (+ (+ (+ t41 (ite (<= (* 32.0 v1) v6) (* 64.0 v1) 0.0)) (ite (<= (* 64.0 v1) v6) (* 128.0 v1) 0.0)) (ite (<= (* 128.0 v1) v6) (* 256.0 v1) 0.0)) (ite (<= (* 256.0 v1) v6) (* 512.0 v1) 0.0)) (ite (<= (* 512.0 v1) v6) (* 1024.0 v1) 0.0)))
(assert (and (and (and (<= 0.0 v1) (<= 0.0 v3)) (<= 0.0 v6)) (and (and (and (or (<= v3 0.0) (<= v1 v3)) (<= v3 (* 1024.0 v1))) (<= v3 v6)) (not (<= v3 t64)))))
(check-sat-using (using-params qfnra-nlsat))
