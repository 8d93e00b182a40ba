; Each obligation is proved by the answer unsat. To check them all: z3 FILE

; The invariant holds at the first term.
(declare-const v1 Real) ; levels
(declare-const v4 Real) ; least
(declare-const v7 Real) ; gap
(declare-const v10 Real) ; short
(declare-const v17 Real) ; log(1/2)
(declare-const v19 Real) ; exp((levels * log(1/2)))
(define-fun t48 () Bool (and (and (and (and (and (and (<= 1.0 v1) (< 0.0 v4)) (<= 0.0 v7)) (<= 0.0 v10)) (and (and (or (<= v7 0.0) (<= v4 v7)) (<= (* v7 v19) v4)) (<= v7 v10))) (<= 1.0 (+ 1.0 (+ (- 1.0) v1)))) (not (<= (* (- 1.0) (+ (ite (<= (* (- 1.0) (+ v10 (* (- 1.0) v4))) 0.0) (* 2.0 v4) 0.0) (* (- 1.0) (ite (<= (+ v7 (* (- 2.0) v4)) 0.0) v7 (* 2.0 v4))))) 0.0))))
(define-fun t73 () Bool (or (or (and (< 0.0 (+ v17 (* (- 1.0) (* v1 v17)))) (< v19 (/ 1.0 2.0))) (and (< (+ v17 (* (- 1.0) (* v1 v17))) 0.0) (< (/ 1.0 2.0) v19))) (and (= (+ v17 (* (- 1.0) (* v1 v17))) 0.0) (= (/ 1.0 2.0) v19))))
(assert t48)
; True facts about the terms that the other variables stand for:
(assert (< v17 0.0))
(assert (or (or (and (< 0.0 (* v1 v17)) (< 1.0 v19)) (and (< (* v1 v17) 0.0) (< v19 1.0))) (and (= (* v1 v17) 0.0) (= v19 1.0))))
(assert t73)
(assert (and (< v17 (- (/ 1.0 2.0))) (< (- (/ 1.0 2.0)) (* (/ 1.0 2.0) v17))))
(assert (or (and (< (* v1 v17) (+ (- 1.0) v19)) (< (+ (- 1.0) v19) (* (* v1 v17) v19))) (and (and (= (+ (- 1.0) v19) 0.0) (<= 0.0 (* v1 v17))) (<= (* v1 v17) 0.0))))
(assert (and (<= (- (/ 69314718055994531.0 100000000000000000.0)) v17) (<= v17 (- (/ 693147180559945309.0 1000000000000000000.0)))))
(assert (< 0.0 v19))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; A step in bounding a sum.
(declare-const v1 Real) ; levels
(declare-const v4 Real) ; least
(declare-const v7 Real) ; gap
(declare-const v10 Real) ; short
(declare-const v17 Real) ; log(1/2)
(declare-const v19 Real) ; exp((levels * log(1/2)))
(declare-const v32 Real) ; #k2
(define-fun t36 () Bool (and (and (and (and (and (and (<= 1.0 v1) (< 0.0 v4)) (<= 0.0 v7)) (<= 0.0 v10)) (and (and (or (<= v7 0.0) (<= v4 v7)) (<= (* v7 v19) v4)) (<= v7 v10))) (<= 1.0 (+ 1.0 (+ (- 1.0) v1)))) (and (<= 2.0 v32) (<= v32 v1))))
(declare-const v37 Real) ; #k4
(declare-const v44 Real) ; log(2)
(declare-const v46 Real) ; exp((log(2) * #k4))
(define-fun t96 () Bool (or (or (and (< 0.0 (+ v17 (* (- 1.0) (* v1 v17)))) (< v19 (/ 1.0 2.0))) (and (< (+ v17 (* (- 1.0) (* v1 v17))) 0.0) (< (/ 1.0 2.0) v19))) (and (= (+ v17 (* (- 1.0) (* v1 v17))) 0.0) (= (/ 1.0 2.0) v19))))
(define-fun t109 () Bool (or (or (and (< 0.0 (+ v17 (* (- 1.0) (* v44 v37)))) (< v46 (/ 1.0 2.0))) (and (< (+ v17 (* (- 1.0) (* v44 v37))) 0.0) (< (/ 1.0 2.0) v46))) (and (= (+ v17 (* (- 1.0) (* v44 v37))) 0.0) (= (/ 1.0 2.0) v46))))
(define-fun t145 () Bool (or (or (and (< 0.0 (+ (* v1 v17) (* (- 1.0) (* v44 v37)))) (< v46 v19)) (and (< (+ (* v1 v17) (* (- 1.0) (* v44 v37))) 0.0) (< v19 v46))) (and (= (+ (* v1 v17) (* (- 1.0) (* v44 v37))) 0.0) (= v19 v46))))
(assert (and (and t36 (and (<= 1.0 v37) (<= v37 (+ (- 1.0) v32)))) (not (<= (* (- 1.0) (ite (<= (* (- 1.0) (+ (* 2.0 v10) (* (- 1.0) (* v46 v4)))) 0.0) (* v46 v4) 0.0)) 0.0))))
; True facts about the terms that the other variables stand for:
(assert (< v17 0.0))
(assert (< 0.0 v44))
(assert (or (or (and (< 0.0 (* v1 v17)) (< 1.0 v19)) (and (< (* v1 v17) 0.0) (< v19 1.0))) (and (= (* v1 v17) 0.0) (= v19 1.0))))
(assert (or (or (and (< 0.0 (* v44 v37)) (< 1.0 v46)) (and (< (* v44 v37) 0.0) (< v46 1.0))) (and (= (* v44 v37) 0.0) (= v46 1.0))))
(assert (< (+ v17 (* (- 1.0) v44)) 0.0))
(assert t96)
(assert t109)
(assert (or (or (and (< 0.0 (+ v44 (* (- 1.0) (* v1 v17)))) (< v19 2.0)) (and (< (+ v44 (* (- 1.0) (* v1 v17))) 0.0) (< 2.0 v19))) (and (= (+ v44 (* (- 1.0) (* v1 v17))) 0.0) (= 2.0 v19))))
(assert (or (or (and (< 0.0 (+ v44 (* (- 1.0) (* v44 v37)))) (< v46 2.0)) (and (< (+ v44 (* (- 1.0) (* v44 v37))) 0.0) (< 2.0 v46))) (and (= (+ v44 (* (- 1.0) (* v44 v37))) 0.0) (= 2.0 v46))))
(assert t145)
(assert (and (< v17 (- (/ 1.0 2.0))) (< (- (/ 1.0 2.0)) (* (/ 1.0 2.0) v17))))
(assert (and (< v44 1.0) (< 1.0 (* 2.0 v44))))
(assert (or (and (< (* v1 v17) (+ (- 1.0) v19)) (< (+ (- 1.0) v19) (* (* v1 v17) v19))) (and (and (= (+ (- 1.0) v19) 0.0) (<= 0.0 (* v1 v17))) (<= (* v1 v17) 0.0))))
(assert (or (and (< (* v44 v37) (+ (- 1.0) v46)) (< (+ (- 1.0) v46) (* (* v44 v37) v46))) (and (and (= (+ (- 1.0) v46) 0.0) (<= 0.0 (* v44 v37))) (<= (* v44 v37) 0.0))))
(assert (and (<= (- (/ 69314718055994531.0 100000000000000000.0)) v17) (<= v17 (- (/ 693147180559945309.0 1000000000000000000.0)))))
(assert (< 0.0 v19))
(assert (and (<= (/ 693147180559945309.0 1000000000000000000.0) v44) (<= v44 (/ 69314718055994531.0 100000000000000000.0))))
(assert (< 0.0 v46))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; The invariant is kept by one more term.
(declare-const v1 Real) ; levels
(declare-const v4 Real) ; least
(declare-const v7 Real) ; gap
(declare-const v10 Real) ; short
(declare-const v17 Real) ; log(1/2)
(declare-const v19 Real) ; exp((levels * log(1/2)))
(declare-const v32 Real) ; #k2
(define-fun t36 () Bool (and (and (and (and (and (and (<= 1.0 v1) (< 0.0 v4)) (<= 0.0 v7)) (<= 0.0 v10)) (and (and (or (<= v7 0.0) (<= v4 v7)) (<= (* v7 v19) v4)) (<= v7 v10))) (<= 1.0 (+ 1.0 (+ (- 1.0) v1)))) (and (<= 2.0 v32) (<= v32 v1))))
(declare-const v37 Real) ; #0 (sum from 1 to (-1 + #k2))
(declare-const v38 Real) ; log(2)
(declare-const v40 Real) ; exp((log(2) * #k2))
(define-fun t68 () Bool (or (not (<= (* (- 1.0) (+ v37 (* (- 1.0) (ite (<= (* (- 1.0) (+ (* v40 v4) (* (- 2.0) v7))) 0.0) v7 (* (/ 1.0 2.0) (* v40 v4)))))) 0.0)) (<= (+ (+ (ite (<= (* (- 1.0) (+ (* v40 v4) (* (- 1.0) v7))) 0.0) v7 (* v40 v4)) (* (- 1.0) v37)) (* (- 1.0) (ite (<= (+ (* v40 v4) (* (- 2.0) v10)) 0.0) (* v40 v4) 0.0))) 0.0)))
(define-fun t112 () Bool (or (or (and (< 0.0 (+ v17 (* (- 1.0) (* v1 v17)))) (< v19 (/ 1.0 2.0))) (and (< (+ v17 (* (- 1.0) (* v1 v17))) 0.0) (< (/ 1.0 2.0) v19))) (and (= (+ v17 (* (- 1.0) (* v1 v17))) 0.0) (= (/ 1.0 2.0) v19))))
(define-fun t125 () Bool (or (or (and (< 0.0 (+ v17 (* (- 1.0) (* v38 v32)))) (< v40 (/ 1.0 2.0))) (and (< (+ v17 (* (- 1.0) (* v38 v32))) 0.0) (< (/ 1.0 2.0) v40))) (and (= (+ v17 (* (- 1.0) (* v38 v32))) 0.0) (= (/ 1.0 2.0) v40))))
(define-fun t161 () Bool (or (or (and (< 0.0 (+ (* v1 v17) (* (- 1.0) (* v38 v32)))) (< v40 v19)) (and (< (+ (* v1 v17) (* (- 1.0) (* v38 v32))) 0.0) (< v19 v40))) (and (= (+ (* v1 v17) (* (- 1.0) (* v38 v32))) 0.0) (= v19 v40))))
(assert (and (and t36 (not t68)) (<= 0.0 v37)))
; True facts about the terms that the other variables stand for:
(assert (< v17 0.0))
(assert (< 0.0 v38))
(assert (or (or (and (< 0.0 (* v1 v17)) (< 1.0 v19)) (and (< (* v1 v17) 0.0) (< v19 1.0))) (and (= (* v1 v17) 0.0) (= v19 1.0))))
(assert (or (or (and (< 0.0 (* v38 v32)) (< 1.0 v40)) (and (< (* v38 v32) 0.0) (< v40 1.0))) (and (= (* v38 v32) 0.0) (= v40 1.0))))
(assert (< (+ v17 (* (- 1.0) v38)) 0.0))
(assert t112)
(assert t125)
(assert (or (or (and (< 0.0 (+ v38 (* (- 1.0) (* v1 v17)))) (< v19 2.0)) (and (< (+ v38 (* (- 1.0) (* v1 v17))) 0.0) (< 2.0 v19))) (and (= (+ v38 (* (- 1.0) (* v1 v17))) 0.0) (= 2.0 v19))))
(assert (or (or (and (< 0.0 (+ v38 (* (- 1.0) (* v38 v32)))) (< v40 2.0)) (and (< (+ v38 (* (- 1.0) (* v38 v32))) 0.0) (< 2.0 v40))) (and (= (+ v38 (* (- 1.0) (* v38 v32))) 0.0) (= 2.0 v40))))
(assert t161)
(assert (and (< v17 (- (/ 1.0 2.0))) (< (- (/ 1.0 2.0)) (* (/ 1.0 2.0) v17))))
(assert (and (< v38 1.0) (< 1.0 (* 2.0 v38))))
(assert (or (and (< (* v1 v17) (+ (- 1.0) v19)) (< (+ (- 1.0) v19) (* (* v1 v17) v19))) (and (and (= (+ (- 1.0) v19) 0.0) (<= 0.0 (* v1 v17))) (<= (* v1 v17) 0.0))))
(assert (or (and (< (* v38 v32) (+ (- 1.0) v40)) (< (+ (- 1.0) v40) (* (* v38 v32) v40))) (and (and (= (+ (- 1.0) v40) 0.0) (<= 0.0 (* v38 v32))) (<= (* v38 v32) 0.0))))
(assert (and (<= (- (/ 69314718055994531.0 100000000000000000.0)) v17) (<= v17 (- (/ 693147180559945309.0 1000000000000000000.0)))))
(assert (< 0.0 v19))
(assert (and (<= (/ 693147180559945309.0 1000000000000000000.0) v38) (<= v38 (/ 69314718055994531.0 100000000000000000.0))))
(assert (< 0.0 v40))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; A branch is never taken.
(declare-const v1 Real) ; levels
(declare-const v4 Real) ; least
(declare-const v7 Real) ; gap
(declare-const v10 Real) ; short
(declare-const v17 Real) ; log(1/2)
(declare-const v19 Real) ; exp((levels * log(1/2)))
(declare-const v32 Real) ; log(2)
(declare-const v34 Real) ; exp((log(2) * levels))
(define-fun t40 () Bool (and (and (and (and (and (and (<= 1.0 v1) (< 0.0 v4)) (<= 0.0 v7)) (<= 0.0 v10)) (and (and (or (<= v7 0.0) (<= v4 v7)) (<= (* v7 v19) v4)) (<= v7 v10))) (<= 1.0 (+ 1.0 (+ (- 1.0) v1)))) (not (<= (+ v7 (* (- 1.0) (* v34 v4))) 0.0))))
(define-fun t80 () Bool (or (or (and (< 0.0 (+ v17 (* (- 1.0) (* v1 v17)))) (< v19 (/ 1.0 2.0))) (and (< (+ v17 (* (- 1.0) (* v1 v17))) 0.0) (< (/ 1.0 2.0) v19))) (and (= (+ v17 (* (- 1.0) (* v1 v17))) 0.0) (= (/ 1.0 2.0) v19))))
(define-fun t93 () Bool (or (or (and (< 0.0 (+ v17 (* (- 1.0) (* v32 v1)))) (< v34 (/ 1.0 2.0))) (and (< (+ v17 (* (- 1.0) (* v32 v1))) 0.0) (< (/ 1.0 2.0) v34))) (and (= (+ v17 (* (- 1.0) (* v32 v1))) 0.0) (= (/ 1.0 2.0) v34))))
(define-fun t129 () Bool (or (or (and (< 0.0 (+ (* v1 v17) (* (- 1.0) (* v32 v1)))) (< v34 v19)) (and (< (+ (* v1 v17) (* (- 1.0) (* v32 v1))) 0.0) (< v19 v34))) (and (= (+ (* v1 v17) (* (- 1.0) (* v32 v1))) 0.0) (= v19 v34))))
(define-fun t193 () Bool (or (and (< (+ v17 (* v1 v17)) (+ (- 1.0) (* (/ 1.0 2.0) v19))) (< (+ (- 1.0) (* (/ 1.0 2.0) v19)) (* (+ v17 (* v1 v17)) (* (/ 1.0 2.0) v19)))) (and (and (= (+ (- 1.0) (* (/ 1.0 2.0) v19)) 0.0) (<= 0.0 (+ v17 (* v1 v17)))) (<= (+ v17 (* v1 v17)) 0.0))))
(define-fun t217 () Bool (or (and (< (+ v17 (* v32 v1)) (+ (- 1.0) (* (/ 1.0 2.0) v34))) (< (+ (- 1.0) (* (/ 1.0 2.0) v34)) (* (+ v17 (* v32 v1)) (* (/ 1.0 2.0) v34)))) (and (and (= (+ (- 1.0) (* (/ 1.0 2.0) v34)) 0.0) (<= 0.0 (+ v17 (* v32 v1)))) (<= (+ v17 (* v32 v1)) 0.0))))
(define-fun t241 () Bool (or (and (< (+ v32 (* v1 v17)) (+ (- 1.0) (* 2.0 v19))) (< (+ (- 1.0) (* 2.0 v19)) (* (+ v32 (* v1 v17)) (* 2.0 v19)))) (and (and (= (+ (- 1.0) (* 2.0 v19)) 0.0) (<= 0.0 (+ v32 (* v1 v17)))) (<= (+ v32 (* v1 v17)) 0.0))))
(define-fun t265 () Bool (or (and (< (+ v32 (* v32 v1)) (+ (- 1.0) (* 2.0 v34))) (< (+ (- 1.0) (* 2.0 v34)) (* (+ v32 (* v32 v1)) (* 2.0 v34)))) (and (and (= (+ (- 1.0) (* 2.0 v34)) 0.0) (<= 0.0 (+ v32 (* v32 v1)))) (<= (+ v32 (* v32 v1)) 0.0))))
(define-fun t289 () Bool (or (and (< (+ (* v1 v17) (* v32 v1)) (+ (- 1.0) (* v19 v34))) (< (+ (- 1.0) (* v19 v34)) (* (+ (* v1 v17) (* v32 v1)) (* v19 v34)))) (and (and (= (+ (- 1.0) (* v19 v34)) 0.0) (<= 0.0 (+ (* v1 v17) (* v32 v1)))) (<= (+ (* v1 v17) (* v32 v1)) 0.0))))
(assert t40)
; True facts about the terms that the other variables stand for:
(assert (< v17 0.0))
(assert (< 0.0 v32))
(assert (or (or (and (< 0.0 (* v1 v17)) (< 1.0 v19)) (and (< (* v1 v17) 0.0) (< v19 1.0))) (and (= (* v1 v17) 0.0) (= v19 1.0))))
(assert (or (or (and (< 0.0 (* v32 v1)) (< 1.0 v34)) (and (< (* v32 v1) 0.0) (< v34 1.0))) (and (= (* v32 v1) 0.0) (= v34 1.0))))
(assert (< (+ v17 (* (- 1.0) v32)) 0.0))
(assert t80)
(assert t93)
(assert (or (or (and (< 0.0 (+ v32 (* (- 1.0) (* v1 v17)))) (< v19 2.0)) (and (< (+ v32 (* (- 1.0) (* v1 v17))) 0.0) (< 2.0 v19))) (and (= (+ v32 (* (- 1.0) (* v1 v17))) 0.0) (= 2.0 v19))))
(assert (or (or (and (< 0.0 (+ v32 (* (- 1.0) (* v32 v1)))) (< v34 2.0)) (and (< (+ v32 (* (- 1.0) (* v32 v1))) 0.0) (< 2.0 v34))) (and (= (+ v32 (* (- 1.0) (* v32 v1))) 0.0) (= 2.0 v34))))
(assert t129)
(assert (and (< v17 (- (/ 1.0 2.0))) (< (- (/ 1.0 2.0)) (* (/ 1.0 2.0) v17))))
(assert (and (< v32 1.0) (< 1.0 (* 2.0 v32))))
(assert (or (and (< (* v1 v17) (+ (- 1.0) v19)) (< (+ (- 1.0) v19) (* (* v1 v17) v19))) (and (and (= (+ (- 1.0) v19) 0.0) (<= 0.0 (* v1 v17))) (<= (* v1 v17) 0.0))))
(assert (or (and (< (* v32 v1) (+ (- 1.0) v34)) (< (+ (- 1.0) v34) (* (* v32 v1) v34))) (and (and (= (+ (- 1.0) v34) 0.0) (<= 0.0 (* v32 v1))) (<= (* v32 v1) 0.0))))
(assert (= (+ v17 v32) 0.0))
(assert (or (and (< (+ v17 v32) 0.0) (< 0.0 (+ v17 v32))) (and (<= 0.0 (+ v17 v32)) (<= (+ v17 v32) 0.0))))
(assert (or (or (and (< 0.0 (+ v17 (* v1 v17))) (< 1.0 (* (/ 1.0 2.0) v19))) (and (< (+ v17 (* v1 v17)) 0.0) (< (* (/ 1.0 2.0) v19) 1.0))) (and (= (+ v17 (* v1 v17)) 0.0) (= (* (/ 1.0 2.0) v19) 1.0))))
(assert t193)
(assert (or (or (and (< 0.0 (+ v17 (* v32 v1))) (< 1.0 (* (/ 1.0 2.0) v34))) (and (< (+ v17 (* v32 v1)) 0.0) (< (* (/ 1.0 2.0) v34) 1.0))) (and (= (+ v17 (* v32 v1)) 0.0) (= (* (/ 1.0 2.0) v34) 1.0))))
(assert t217)
(assert (or (or (and (< 0.0 (+ v32 (* v1 v17))) (< 1.0 (* 2.0 v19))) (and (< (+ v32 (* v1 v17)) 0.0) (< (* 2.0 v19) 1.0))) (and (= (+ v32 (* v1 v17)) 0.0) (= (* 2.0 v19) 1.0))))
(assert t241)
(assert (or (or (and (< 0.0 (+ v32 (* v32 v1))) (< 1.0 (* 2.0 v34))) (and (< (+ v32 (* v32 v1)) 0.0) (< (* 2.0 v34) 1.0))) (and (= (+ v32 (* v32 v1)) 0.0) (= (* 2.0 v34) 1.0))))
(assert t265)
(assert (or (or (and (< 0.0 (+ (* v1 v17) (* v32 v1))) (< 1.0 (* v19 v34))) (and (< (+ (* v1 v17) (* v32 v1)) 0.0) (< (* v19 v34) 1.0))) (and (= (+ (* v1 v17) (* v32 v1)) 0.0) (= (* v19 v34) 1.0))))
(assert t289)
(assert (and (<= (- (/ 69314718055994531.0 100000000000000000.0)) v17) (<= v17 (- (/ 693147180559945309.0 1000000000000000000.0)))))
(assert (< 0.0 v19))
(assert (and (<= (/ 693147180559945309.0 1000000000000000000.0) v32) (<= v32 (/ 69314718055994531.0 100000000000000000.0))))
(assert (< 0.0 v34))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; A step in bounding a sum.
(declare-const v1 Real) ; levels
(declare-const v4 Real) ; least
(declare-const v7 Real) ; gap
(declare-const v10 Real) ; short
(declare-const v17 Real) ; log(1/2)
(declare-const v19 Real) ; exp((levels * log(1/2)))
(declare-const v31 Real) ; #k2
(define-fun t35 () Bool (and (and (and (and (and (and (<= 1.0 v1) (< 0.0 v4)) (<= 0.0 v7)) (<= 0.0 v10)) (and (and (or (<= v7 0.0) (<= v4 v7)) (<= (* v7 v19) v4)) (<= v7 v10))) (<= 1.0 (+ 1.0 (+ (- 1.0) v1)))) (and (<= 1.0 v31) (<= v31 v1))))
(declare-const v37 Real) ; log(2)
(declare-const v39 Real) ; exp((log(2) * #k2))
(define-fun t89 () Bool (or (or (and (< 0.0 (+ v17 (* (- 1.0) (* v1 v17)))) (< v19 (/ 1.0 2.0))) (and (< (+ v17 (* (- 1.0) (* v1 v17))) 0.0) (< (/ 1.0 2.0) v19))) (and (= (+ v17 (* (- 1.0) (* v1 v17))) 0.0) (= (/ 1.0 2.0) v19))))
(define-fun t102 () Bool (or (or (and (< 0.0 (+ v17 (* (- 1.0) (* v37 v31)))) (< v39 (/ 1.0 2.0))) (and (< (+ v17 (* (- 1.0) (* v37 v31))) 0.0) (< (/ 1.0 2.0) v39))) (and (= (+ v17 (* (- 1.0) (* v37 v31))) 0.0) (= (/ 1.0 2.0) v39))))
(define-fun t138 () Bool (or (or (and (< 0.0 (+ (* v1 v17) (* (- 1.0) (* v37 v31)))) (< v39 v19)) (and (< (+ (* v1 v17) (* (- 1.0) (* v37 v31))) 0.0) (< v19 v39))) (and (= (+ (* v1 v17) (* (- 1.0) (* v37 v31))) 0.0) (= v19 v39))))
(assert (and t35 (not (<= (* (- 1.0) (ite (<= (+ (* v39 v4) (* (- 2.0) v10)) 0.0) (* v39 v4) 0.0)) 0.0))))
; True facts about the terms that the other variables stand for:
(assert (< v17 0.0))
(assert (< 0.0 v37))
(assert (or (or (and (< 0.0 (* v1 v17)) (< 1.0 v19)) (and (< (* v1 v17) 0.0) (< v19 1.0))) (and (= (* v1 v17) 0.0) (= v19 1.0))))
(assert (or (or (and (< 0.0 (* v37 v31)) (< 1.0 v39)) (and (< (* v37 v31) 0.0) (< v39 1.0))) (and (= (* v37 v31) 0.0) (= v39 1.0))))
(assert (< (+ v17 (* (- 1.0) v37)) 0.0))
(assert t89)
(assert t102)
(assert (or (or (and (< 0.0 (+ v37 (* (- 1.0) (* v1 v17)))) (< v19 2.0)) (and (< (+ v37 (* (- 1.0) (* v1 v17))) 0.0) (< 2.0 v19))) (and (= (+ v37 (* (- 1.0) (* v1 v17))) 0.0) (= 2.0 v19))))
(assert (or (or (and (< 0.0 (+ v37 (* (- 1.0) (* v37 v31)))) (< v39 2.0)) (and (< (+ v37 (* (- 1.0) (* v37 v31))) 0.0) (< 2.0 v39))) (and (= (+ v37 (* (- 1.0) (* v37 v31))) 0.0) (= 2.0 v39))))
(assert t138)
(assert (and (< v17 (- (/ 1.0 2.0))) (< (- (/ 1.0 2.0)) (* (/ 1.0 2.0) v17))))
(assert (and (< v37 1.0) (< 1.0 (* 2.0 v37))))
(assert (or (and (< (* v1 v17) (+ (- 1.0) v19)) (< (+ (- 1.0) v19) (* (* v1 v17) v19))) (and (and (= (+ (- 1.0) v19) 0.0) (<= 0.0 (* v1 v17))) (<= (* v1 v17) 0.0))))
(assert (or (and (< (* v37 v31) (+ (- 1.0) v39)) (< (+ (- 1.0) v39) (* (* v37 v31) v39))) (and (and (= (+ (- 1.0) v39) 0.0) (<= 0.0 (* v37 v31))) (<= (* v37 v31) 0.0))))
(assert (and (<= (- (/ 69314718055994531.0 100000000000000000.0)) v17) (<= v17 (- (/ 693147180559945309.0 1000000000000000000.0)))))
(assert (< 0.0 v19))
(assert (and (<= (/ 693147180559945309.0 1000000000000000000.0) v37) (<= v37 (/ 69314718055994531.0 100000000000000000.0))))
(assert (< 0.0 v39))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 1 cannot fail.
(declare-const v1 Real) ; levels
(declare-const v4 Real) ; least
(declare-const v7 Real) ; gap
(declare-const v10 Real) ; short
(declare-const v17 Real) ; log(1/2)
(declare-const v19 Real) ; exp((levels * log(1/2)))
(declare-const v31 Real) ; #0 (sum from 1 to levels)
(define-fun t39 () Bool (and (and (and (and (and (and (<= 1.0 v1) (< 0.0 v4)) (<= 0.0 v7)) (<= 0.0 v10)) (and (and (or (<= v7 0.0) (<= v4 v7)) (<= (* v7 v19) v4)) (<= v7 v10))) (<= 1.0 (+ 1.0 (+ (- 1.0) v1)))) (not (or (not (<= (* (- 1.0) (+ v31 (* (- 1.0) v7))) 0.0)) (<= (* (- 1.0) (+ v31 (* (- 1.0) v7))) 0.0)))))
(define-fun t66 () Bool (or (or (and (< 0.0 (+ v17 (* (- 1.0) (* v1 v17)))) (< v19 (/ 1.0 2.0))) (and (< (+ v17 (* (- 1.0) (* v1 v17))) 0.0) (< (/ 1.0 2.0) v19))) (and (= (+ v17 (* (- 1.0) (* v1 v17))) 0.0) (= (/ 1.0 2.0) v19))))
(assert (and t39 (<= 0.0 v31)))
; True facts about the terms that the other variables stand for:
(assert (< v17 0.0))
(assert (or (or (and (< 0.0 (* v1 v17)) (< 1.0 v19)) (and (< (* v1 v17) 0.0) (< v19 1.0))) (and (= (* v1 v17) 0.0) (= v19 1.0))))
(assert t66)
(assert (and (< v17 (- (/ 1.0 2.0))) (< (- (/ 1.0 2.0)) (* (/ 1.0 2.0) v17))))
(assert (or (and (< (* v1 v17) (+ (- 1.0) v19)) (< (+ (- 1.0) v19) (* (* v1 v17) v19))) (and (and (= (+ (- 1.0) v19) 0.0) (<= 0.0 (* v1 v17))) (<= (* v1 v17) 0.0))))
(assert (and (<= (- (/ 69314718055994531.0 100000000000000000.0)) v17) (<= v17 (- (/ 693147180559945309.0 1000000000000000000.0)))))
(assert (< 0.0 v19))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; This case cannot arise.
(declare-const v1 Real) ; levels
(declare-const v4 Real) ; least
(declare-const v7 Real) ; gap
(declare-const v10 Real) ; short
(declare-const v17 Real) ; log(1/2)
(declare-const v19 Real) ; exp((levels * log(1/2)))
(define-fun t55 () Bool (or (or (and (< 0.0 (+ v17 (* (- 1.0) (* v1 v17)))) (< v19 (/ 1.0 2.0))) (and (< (+ v17 (* (- 1.0) (* v1 v17))) 0.0) (< (/ 1.0 2.0) v19))) (and (= (+ v17 (* (- 1.0) (* v1 v17))) 0.0) (= (/ 1.0 2.0) v19))))
(assert (and (and (and (and (and (<= 1.0 v1) (< 0.0 v4)) (<= 0.0 v7)) (<= 0.0 v10)) (and (and (or (<= v7 0.0) (<= v4 v7)) (<= (* v7 v19) v4)) (<= v7 v10))) (<= (+ 1.0 (+ (- 1.0) v1)) 0.0)))
; True facts about the terms that the other variables stand for:
(assert (< v17 0.0))
(assert (or (or (and (< 0.0 (* v1 v17)) (< 1.0 v19)) (and (< (* v1 v17) 0.0) (< v19 1.0))) (and (= (* v1 v17) 0.0) (= v19 1.0))))
(assert t55)
(assert (and (< v17 (- (/ 1.0 2.0))) (< (- (/ 1.0 2.0)) (* (/ 1.0 2.0) v17))))
(assert (or (and (< (* v1 v17) (+ (- 1.0) v19)) (< (+ (- 1.0) v19) (* (* v1 v17) v19))) (and (and (= (+ (- 1.0) v19) 0.0) (<= 0.0 (* v1 v17))) (<= (* v1 v17) 0.0))))
(assert (and (<= (- (/ 69314718055994531.0 100000000000000000.0)) v17) (<= v17 (- (/ 693147180559945309.0 1000000000000000000.0)))))
(assert (< 0.0 v19))
(check-sat-using (using-params qfnra-nlsat))

; Written by linrl: a167d09762f5fad2
