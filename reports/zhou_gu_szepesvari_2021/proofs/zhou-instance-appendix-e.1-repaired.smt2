; Each obligation is proved by the answer unsat. To check them all: z3 FILE

; No root, log, quotient or power leaves its domain.
(declare-const v1 Real) ; d
(declare-const v4 Real) ; H
(declare-const v8 Real) ; K
(declare-const v12 Real) ; excess
(declare-const v35 Real) ; (1 / H)
(declare-const v36 Real) ; ((1 / H) / K)
(declare-const v39 Real) ; 2^(1/2)
(define-fun t44 () Bool (or (not (and (<= (* (* 1.0 (+ (- 1.0) v1) (+ (- 1.0) v1)) v4) (* 2.0 v8)) (<= (* 1.0 (+ (- 1.0) v1) (+ (- 1.0) v1)) (* (* (* 32.0 v4) v8) (* 1.0 v12 v12))))) (and (and (and (not (= v4 0.0)) (not (= v8 0.0))) (<= 0.0 v36)) (not (= (* 4.0 v39) 0.0)))))
(define-fun t46 () Bool (or (not (and (<= (* (* 1.0 (+ (- 1.0) v1) (+ (- 1.0) v1)) v4) (* 2.0 v8)) (<= (* 1.0 (+ (- 1.0) v1) (+ (- 1.0) v1)) (* (* (* 32.0 v4) v8) (* 1.0 v12 v12))))) (and (and (and (and (not (= v4 0.0)) (not (= v8 0.0))) (<= 0.0 v36)) (not (= (* 4.0 v39) 0.0))) (not (= v4 0.0)))))
(assert (and (and (and (and (<= 4.0 v1) (<= 3.0 v4)) (<= 1.0 v8)) (< 0.0 v12)) (not (and t44 t46))))
; True facts about the terms that the other variables stand for:
(assert (or (not (not (= v4 0.0))) (= (* v35 v4) 1.0)))
(assert (or (not (not (= v8 0.0))) (= (* v36 v8) v35)))
(assert (and (<= 0.0 v39) (= (* 1.0 v39 v39) 2.0)))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 1 cannot fail.
(declare-const v1 Real) ; d
(declare-const v4 Real) ; H
(declare-const v8 Real) ; K
(declare-const v12 Real) ; excess
(declare-const v29 Real) ; (1 / H)
(declare-const v30 Real) ; ((1 / H) / K)
(declare-const v31 Real) ; ((1 / H) / K)^(1/2)
(declare-const v32 Real) ; 2^(1/2)
(declare-const v34 Real) ; (((1 / H) / K)^(1/2) / (4 * 2^(1/2)))
(define-fun t49 () Bool (and (and (and (<= (* (* 1.0 (+ (- 1.0) v1) (+ (- 1.0) v1)) v4) (* 2.0 v8)) (<= (* 1.0 (+ (- 1.0) v1) (+ (- 1.0) v1)) (* (* (* 32.0 v4) v8) (* 1.0 v12 v12)))) (not (<= (* (+ (- 1.0) v1) v34) v12))) (and (and (and (not (= v4 0.0)) (not (= v8 0.0))) (<= 0.0 v30)) (not (= (* 4.0 v32) 0.0)))))
(assert (and (and (and (and (<= 4.0 v1) (<= 3.0 v4)) (<= 1.0 v8)) (< 0.0 v12)) t49))
; True facts about the terms that the other variables stand for:
(assert (or (not (not (= v4 0.0))) (= (* v29 v4) 1.0)))
(assert (or (not (not (= v8 0.0))) (= (* v30 v8) v29)))
(assert (or (not (<= 0.0 v30)) (and (<= 0.0 v31) (= (* 1.0 v31 v31) v30))))
(assert (and (<= 0.0 v32) (= (* 1.0 v32 v32) 2.0)))
(assert (or (not (not (= (* 4.0 v32) 0.0))) (= (* v34 (* 4.0 v32)) v31)))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 2 cannot fail.
(declare-const v1 Real) ; d
(declare-const v4 Real) ; H
(declare-const v8 Real) ; K
(declare-const v12 Real) ; excess
(declare-const v29 Real) ; (1 / H)
(declare-const v30 Real) ; ((1 / H) / K)
(declare-const v31 Real) ; ((1 / H) / K)^(1/2)
(declare-const v32 Real) ; 2^(1/2)
(declare-const v34 Real) ; (((1 / H) / K)^(1/2) / (4 * 2^(1/2)))
(define-fun t39 () Bool (and (and (<= (* (* 1.0 (+ (- 1.0) v1) (+ (- 1.0) v1)) v4) (* 2.0 v8)) (<= (* 1.0 (+ (- 1.0) v1) (+ (- 1.0) v1)) (* (* (* 32.0 v4) v8) (* 1.0 v12 v12)))) (not (<= (* 3.0 (* (+ (- 1.0) v1) v34)) v29))))
(assert (and (and (and (and (<= 4.0 v1) (<= 3.0 v4)) (<= 1.0 v8)) (< 0.0 v12)) (and t39 (and (and (and (and (not (= v4 0.0)) (not (= v8 0.0))) (<= 0.0 v30)) (not (= (* 4.0 v32) 0.0))) (not (= v4 0.0))))))
; True facts about the terms that the other variables stand for:
(assert (or (not (not (= v4 0.0))) (= (* v29 v4) 1.0)))
(assert (or (not (not (= v8 0.0))) (= (* v30 v8) v29)))
(assert (or (not (<= 0.0 v30)) (and (<= 0.0 v31) (= (* 1.0 v31 v31) v30))))
(assert (and (<= 0.0 v32) (= (* 1.0 v32 v32) 2.0)))
(assert (or (not (not (= (* 4.0 v32) 0.0))) (= (* v34 (* 4.0 v32)) v31)))
(check-sat-using (using-params qfnra-nlsat))

; Written by linrl: 7d512be3e1b0f3fa
