; Each obligation is proved by the answer unsat. To check them all: z3 FILE

; No root, log, quotient or power leaves its domain.
(declare-const v1 Real) ; count
(declare-const v3 Real) ; total
(declare-const v6 Real) ; squares
(declare-const v9 Real) ; width
(declare-const v14 Real) ; (count * squares)^(1/2)
(assert (and (and (and (and (<= 0.0 v1) (<= 0.0 v3)) (<= 0.0 v6)) (<= 0.0 v9)) (not (and (<= 0.0 (* v1 v6)) (or (not (<= v3 v14)) (<= 0.0 (* (+ 1.0 v1) (+ v6 (* 1.0 v9 v9)))))))))
; True facts about the terms that the other variables stand for:
(assert (or (not (<= 0.0 (* v1 v6))) (and (<= 0.0 v14) (= (* 1.0 v14 v14) (* v1 v6)))))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 1 cannot fail.
(declare-const v1 Real) ; count
(declare-const v3 Real) ; total
(declare-const v6 Real) ; squares
(declare-const v9 Real) ; width
(declare-const v13 Real) ; (count * squares)^(1/2)
(declare-const v21 Real) ; ((1 + count) * (squares + width^2))^(1/2)
(assert (and (and (and (and (<= 0.0 v1) (<= 0.0 v3)) (<= 0.0 v6)) (<= 0.0 v9)) (and (and (and (<= v3 v13) (not (<= (+ v3 v9) v21))) (<= 0.0 (* v1 v6))) (<= 0.0 (* (+ 1.0 v1) (+ v6 (* 1.0 v9 v9)))))))
; True facts about the terms that the other variables stand for:
(assert (or (not (<= 0.0 (* v1 v6))) (and (<= 0.0 v13) (= (* 1.0 v13 v13) (* v1 v6)))))
(assert (or (not (<= 0.0 (* (+ 1.0 v1) (+ v6 (* 1.0 v9 v9))))) (and (<= 0.0 v21) (= (* 1.0 v21 v21) (* (+ 1.0 v1) (+ v6 (* 1.0 v9 v9)))))))
(check-sat-using (using-params qfnra-nlsat))

; Written by linrl: 145da640923082bb
