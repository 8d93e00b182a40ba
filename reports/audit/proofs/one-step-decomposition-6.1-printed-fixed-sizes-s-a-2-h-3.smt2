; Each obligation is proved by the answer unsat. To check them all: z3 FILE

; Comparison 1 cannot fail.
(declare-const v1 Real) ; r_000
(declare-const v6 Real) ; r_001
(declare-const v11 Real) ; r_010
(declare-const v16 Real) ; r_011
(declare-const v21 Real) ; r_100
(declare-const v26 Real) ; r_101
(define-fun t30 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= 0.0 v1) (<= v1 1.0)) (<= 0.0 v6)) (<= v6 1.0)) (<= 0.0 v11)) (<= v11 1.0)) (<= 0.0 v16)) (<= v16 1.0)) (<= 0.0 v21)) (<= v21 1.0)) (<= 0.0 v26)) (<= v26 1.0)))
(declare-const v31 Real) ; r_110
(declare-const v36 Real) ; r_111
(declare-const v41 Real) ; r_200
(declare-const v46 Real) ; r_201
(declare-const v51 Real) ; r_210
(declare-const v56 Real) ; r_211
(define-fun t58 () Bool (and (and (and (and (and (and (and (and (and (and (and t30 (<= 0.0 v31)) (<= v31 1.0)) (<= 0.0 v36)) (<= v36 1.0)) (<= 0.0 v41)) (<= v41 1.0)) (<= 0.0 v46)) (<= v46 1.0)) (<= 0.0 v51)) (<= v51 1.0)) (<= 0.0 v56)))
(declare-const v61 Real) ; p_000
(declare-const v66 Real) ; p_001
(declare-const v71 Real) ; p_010
(declare-const v76 Real) ; p_011
(declare-const v81 Real) ; p_100
(define-fun t85 () Bool (and (and (and (and (and (and (and (and (and (and (and t58 (<= v56 1.0)) (<= 0.0 v61)) (<= v61 1.0)) (<= 0.0 v66)) (<= v66 1.0)) (<= 0.0 v71)) (<= v71 1.0)) (<= 0.0 v76)) (<= v76 1.0)) (<= 0.0 v81)) (<= v81 1.0)))
(declare-const v86 Real) ; p_101
(declare-const v91 Real) ; p_110
(declare-const v96 Real) ; p_111
(declare-const v101 Real) ; p_200
(declare-const v106 Real) ; p_201
(declare-const v111 Real) ; p_210
(define-fun t113 () Bool (and (and (and (and (and (and (and (and (and (and (and t85 (<= 0.0 v86)) (<= v86 1.0)) (<= 0.0 v91)) (<= v91 1.0)) (<= 0.0 v96)) (<= v96 1.0)) (<= 0.0 v101)) (<= v101 1.0)) (<= 0.0 v106)) (<= v106 1.0)) (<= 0.0 v111)))
(declare-const v116 Real) ; p_211
(define-fun t139 () Real (ite (<= (+ v46 (+ (* 0.0 (+ 1.0 (* (- 1.0) v106))) (* 0.0 v106))) (+ v41 (+ (* 0.0 (+ 1.0 (* (- 1.0) v101))) (* 0.0 v101)))) (+ v41 (+ (* 0.0 (+ 1.0 (* (- 1.0) v101))) (* 0.0 v101))) (+ v46 (+ (* 0.0 (+ 1.0 (* (- 1.0) v106))) (* 0.0 v106)))))
(define-fun t154 () Real (ite (<= (+ v56 (+ (* 0.0 (+ 1.0 (* (- 1.0) v116))) (* 0.0 v116))) (+ v51 (+ (* 0.0 (+ 1.0 (* (- 1.0) v111))) (* 0.0 v111)))) (+ v51 (+ (* 0.0 (+ 1.0 (* (- 1.0) v111))) (* 0.0 v111))) (+ v56 (+ (* 0.0 (+ 1.0 (* (- 1.0) v116))) (* 0.0 v116)))))
(define-fun t165 () Real (ite (<= (+ v26 (+ (* (+ 1.0 (* (- 1.0) v86)) t139) (* v86 t154))) (+ v21 (+ (* (+ 1.0 (* (- 1.0) v81)) t139) (* v81 t154)))) (+ v21 (+ (* (+ 1.0 (* (- 1.0) v81)) t139) (* v81 t154))) (+ v26 (+ (* (+ 1.0 (* (- 1.0) v86)) t139) (* v86 t154)))))
(define-fun t180 () Real (ite (<= (+ v36 (+ (* (+ 1.0 (* (- 1.0) v96)) t139) (* v96 t154))) (+ v31 (+ (* (+ 1.0 (* (- 1.0) v91)) t139) (* v91 t154)))) (+ v31 (+ (* (+ 1.0 (* (- 1.0) v91)) t139) (* v91 t154))) (+ v36 (+ (* (+ 1.0 (* (- 1.0) v96)) t139) (* v96 t154)))))
(define-fun t191 () Real (ite (<= (+ v6 (+ (* (+ 1.0 (* (- 1.0) v66)) t165) (* v66 t180))) (+ v1 (+ (* (+ 1.0 (* (- 1.0) v61)) t165) (* v61 t180)))) (+ v1 (+ (* (+ 1.0 (* (- 1.0) v61)) t165) (* v61 t180))) (+ v6 (+ (* (+ 1.0 (* (- 1.0) v66)) t165) (* v66 t180)))))
(define-fun t202 () Real (+ (* (+ 1.0 (* (- 1.0) v61)) (+ v21 (+ (* (+ 1.0 (* (- 1.0) v81)) (+ v41 (+ (* 0.0 (+ 1.0 (* (- 1.0) v101))) (* 0.0 v101)))) (* v81 (+ v51 (+ (* 0.0 (+ 1.0 (* (- 1.0) v111))) (* 0.0 v111))))))) (* v61 (+ v31 (+ (* (+ 1.0 (* (- 1.0) v91)) (+ v41 (+ (* 0.0 (+ 1.0 (* (- 1.0) v101))) (* 0.0 v101)))) (* v91 (+ v51 (+ (* 0.0 (+ 1.0 (* (- 1.0) v111))) (* 0.0 v111)))))))))
(define-fun t210 () Real (* (+ 1.0 (* (- 1.0) v61)) (+ t165 (* (- 1.0) (+ v21 (+ (* (+ 1.0 (* (- 1.0) v81)) (+ v41 (+ (* 0.0 (+ 1.0 (* (- 1.0) v101))) (* 0.0 v101)))) (* v81 (+ v51 (+ (* 0.0 (+ 1.0 (* (- 1.0) v111))) (* 0.0 v111))))))))))
(define-fun t214 () Real (+ t210 (* v61 (+ t180 (* (- 1.0) (+ v31 (+ (* (+ 1.0 (* (- 1.0) v91)) (+ v41 (+ (* 0.0 (+ 1.0 (* (- 1.0) v101))) (* 0.0 v101)))) (* v91 (+ v51 (+ (* 0.0 (+ 1.0 (* (- 1.0) v111))) (* 0.0 v111)))))))))))
(define-fun t218 () Bool (and (and (and (and t113 (<= v111 1.0)) (<= 0.0 v116)) (<= v116 1.0)) (not (= (+ t191 (* (- 1.0) (+ v1 t202))) (+ (+ t191 (* (- 1.0) (+ v1 (+ (* (+ 1.0 (* (- 1.0) v61)) t165) (* v61 t180))))) t214)))))
(assert t218)
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 2 cannot fail.
(declare-const v1 Real) ; r_000
(declare-const v6 Real) ; r_001
(declare-const v11 Real) ; r_010
(declare-const v16 Real) ; r_011
(declare-const v21 Real) ; r_100
(declare-const v26 Real) ; r_101
(define-fun t30 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= 0.0 v1) (<= v1 1.0)) (<= 0.0 v6)) (<= v6 1.0)) (<= 0.0 v11)) (<= v11 1.0)) (<= 0.0 v16)) (<= v16 1.0)) (<= 0.0 v21)) (<= v21 1.0)) (<= 0.0 v26)) (<= v26 1.0)))
(declare-const v31 Real) ; r_110
(declare-const v36 Real) ; r_111
(declare-const v41 Real) ; r_200
(declare-const v46 Real) ; r_201
(declare-const v51 Real) ; r_210
(declare-const v56 Real) ; r_211
(define-fun t58 () Bool (and (and (and (and (and (and (and (and (and (and (and t30 (<= 0.0 v31)) (<= v31 1.0)) (<= 0.0 v36)) (<= v36 1.0)) (<= 0.0 v41)) (<= v41 1.0)) (<= 0.0 v46)) (<= v46 1.0)) (<= 0.0 v51)) (<= v51 1.0)) (<= 0.0 v56)))
(declare-const v61 Real) ; p_000
(declare-const v66 Real) ; p_001
(declare-const v71 Real) ; p_010
(declare-const v76 Real) ; p_011
(declare-const v81 Real) ; p_100
(define-fun t85 () Bool (and (and (and (and (and (and (and (and (and (and (and t58 (<= v56 1.0)) (<= 0.0 v61)) (<= v61 1.0)) (<= 0.0 v66)) (<= v66 1.0)) (<= 0.0 v71)) (<= v71 1.0)) (<= 0.0 v76)) (<= v76 1.0)) (<= 0.0 v81)) (<= v81 1.0)))
(declare-const v86 Real) ; p_101
(declare-const v91 Real) ; p_110
(declare-const v96 Real) ; p_111
(declare-const v101 Real) ; p_200
(declare-const v106 Real) ; p_201
(declare-const v111 Real) ; p_210
(define-fun t113 () Bool (and (and (and (and (and (and (and (and (and (and (and t85 (<= 0.0 v86)) (<= v86 1.0)) (<= 0.0 v91)) (<= v91 1.0)) (<= 0.0 v96)) (<= v96 1.0)) (<= 0.0 v101)) (<= v101 1.0)) (<= 0.0 v106)) (<= v106 1.0)) (<= 0.0 v111)))
(declare-const v116 Real) ; p_211
(define-fun t139 () Real (ite (<= (+ v46 (+ (* 0.0 (+ 1.0 (* (- 1.0) v106))) (* 0.0 v106))) (+ v41 (+ (* 0.0 (+ 1.0 (* (- 1.0) v101))) (* 0.0 v101)))) (+ v41 (+ (* 0.0 (+ 1.0 (* (- 1.0) v101))) (* 0.0 v101))) (+ v46 (+ (* 0.0 (+ 1.0 (* (- 1.0) v106))) (* 0.0 v106)))))
(define-fun t154 () Real (ite (<= (+ v56 (+ (* 0.0 (+ 1.0 (* (- 1.0) v116))) (* 0.0 v116))) (+ v51 (+ (* 0.0 (+ 1.0 (* (- 1.0) v111))) (* 0.0 v111)))) (+ v51 (+ (* 0.0 (+ 1.0 (* (- 1.0) v111))) (* 0.0 v111))) (+ v56 (+ (* 0.0 (+ 1.0 (* (- 1.0) v116))) (* 0.0 v116)))))
(define-fun t165 () Real (ite (<= (+ v26 (+ (* (+ 1.0 (* (- 1.0) v86)) t139) (* v86 t154))) (+ v21 (+ (* (+ 1.0 (* (- 1.0) v81)) t139) (* v81 t154)))) (+ v21 (+ (* (+ 1.0 (* (- 1.0) v81)) t139) (* v81 t154))) (+ v26 (+ (* (+ 1.0 (* (- 1.0) v86)) t139) (* v86 t154)))))
(define-fun t180 () Real (ite (<= (+ v36 (+ (* (+ 1.0 (* (- 1.0) v96)) t139) (* v96 t154))) (+ v31 (+ (* (+ 1.0 (* (- 1.0) v91)) t139) (* v91 t154)))) (+ v31 (+ (* (+ 1.0 (* (- 1.0) v91)) t139) (* v91 t154))) (+ v36 (+ (* (+ 1.0 (* (- 1.0) v96)) t139) (* v96 t154)))))
(define-fun t191 () Real (ite (<= (+ v16 (+ (* (+ 1.0 (* (- 1.0) v76)) t165) (* v76 t180))) (+ v11 (+ (* (+ 1.0 (* (- 1.0) v71)) t165) (* v71 t180)))) (+ v11 (+ (* (+ 1.0 (* (- 1.0) v71)) t165) (* v71 t180))) (+ v16 (+ (* (+ 1.0 (* (- 1.0) v76)) t165) (* v76 t180)))))
(define-fun t202 () Real (+ (* (+ 1.0 (* (- 1.0) v71)) (+ v21 (+ (* (+ 1.0 (* (- 1.0) v81)) (+ v41 (+ (* 0.0 (+ 1.0 (* (- 1.0) v101))) (* 0.0 v101)))) (* v81 (+ v51 (+ (* 0.0 (+ 1.0 (* (- 1.0) v111))) (* 0.0 v111))))))) (* v71 (+ v31 (+ (* (+ 1.0 (* (- 1.0) v91)) (+ v41 (+ (* 0.0 (+ 1.0 (* (- 1.0) v101))) (* 0.0 v101)))) (* v91 (+ v51 (+ (* 0.0 (+ 1.0 (* (- 1.0) v111))) (* 0.0 v111)))))))))
(define-fun t210 () Real (* (+ 1.0 (* (- 1.0) v71)) (+ t165 (* (- 1.0) (+ v21 (+ (* (+ 1.0 (* (- 1.0) v81)) (+ v41 (+ (* 0.0 (+ 1.0 (* (- 1.0) v101))) (* 0.0 v101)))) (* v81 (+ v51 (+ (* 0.0 (+ 1.0 (* (- 1.0) v111))) (* 0.0 v111))))))))))
(define-fun t214 () Real (+ t210 (* v71 (+ t180 (* (- 1.0) (+ v31 (+ (* (+ 1.0 (* (- 1.0) v91)) (+ v41 (+ (* 0.0 (+ 1.0 (* (- 1.0) v101))) (* 0.0 v101)))) (* v91 (+ v51 (+ (* 0.0 (+ 1.0 (* (- 1.0) v111))) (* 0.0 v111)))))))))))
(define-fun t218 () Bool (and (and (and (and t113 (<= v111 1.0)) (<= 0.0 v116)) (<= v116 1.0)) (not (= (+ t191 (* (- 1.0) (+ v11 t202))) (+ (+ t191 (* (- 1.0) (+ v11 (+ (* (+ 1.0 (* (- 1.0) v71)) t165) (* v71 t180))))) t214)))))
(assert t218)
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 3 cannot fail.
(declare-const v1 Real) ; r_000
(declare-const v6 Real) ; r_001
(declare-const v11 Real) ; r_010
(declare-const v16 Real) ; r_011
(declare-const v21 Real) ; r_100
(declare-const v26 Real) ; r_101
(define-fun t30 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= 0.0 v1) (<= v1 1.0)) (<= 0.0 v6)) (<= v6 1.0)) (<= 0.0 v11)) (<= v11 1.0)) (<= 0.0 v16)) (<= v16 1.0)) (<= 0.0 v21)) (<= v21 1.0)) (<= 0.0 v26)) (<= v26 1.0)))
(declare-const v31 Real) ; r_110
(declare-const v36 Real) ; r_111
(declare-const v41 Real) ; r_200
(declare-const v46 Real) ; r_201
(declare-const v51 Real) ; r_210
(declare-const v56 Real) ; r_211
(define-fun t58 () Bool (and (and (and (and (and (and (and (and (and (and (and t30 (<= 0.0 v31)) (<= v31 1.0)) (<= 0.0 v36)) (<= v36 1.0)) (<= 0.0 v41)) (<= v41 1.0)) (<= 0.0 v46)) (<= v46 1.0)) (<= 0.0 v51)) (<= v51 1.0)) (<= 0.0 v56)))
(declare-const v61 Real) ; p_000
(declare-const v66 Real) ; p_001
(declare-const v71 Real) ; p_010
(declare-const v76 Real) ; p_011
(declare-const v81 Real) ; p_100
(define-fun t85 () Bool (and (and (and (and (and (and (and (and (and (and (and t58 (<= v56 1.0)) (<= 0.0 v61)) (<= v61 1.0)) (<= 0.0 v66)) (<= v66 1.0)) (<= 0.0 v71)) (<= v71 1.0)) (<= 0.0 v76)) (<= v76 1.0)) (<= 0.0 v81)) (<= v81 1.0)))
(declare-const v86 Real) ; p_101
(declare-const v91 Real) ; p_110
(declare-const v96 Real) ; p_111
(declare-const v101 Real) ; p_200
(declare-const v106 Real) ; p_201
(declare-const v111 Real) ; p_210
(define-fun t113 () Bool (and (and (and (and (and (and (and (and (and (and (and t85 (<= 0.0 v86)) (<= v86 1.0)) (<= 0.0 v91)) (<= v91 1.0)) (<= 0.0 v96)) (<= v96 1.0)) (<= 0.0 v101)) (<= v101 1.0)) (<= 0.0 v106)) (<= v106 1.0)) (<= 0.0 v111)))
(declare-const v116 Real) ; p_211
(define-fun t137 () Real (ite (<= (+ v46 (+ (* 0.0 (+ 1.0 (* (- 1.0) v106))) (* 0.0 v106))) (+ v41 (+ (* 0.0 (+ 1.0 (* (- 1.0) v101))) (* 0.0 v101)))) (+ v41 (+ (* 0.0 (+ 1.0 (* (- 1.0) v101))) (* 0.0 v101))) (+ v46 (+ (* 0.0 (+ 1.0 (* (- 1.0) v106))) (* 0.0 v106)))))
(define-fun t152 () Real (ite (<= (+ v56 (+ (* 0.0 (+ 1.0 (* (- 1.0) v116))) (* 0.0 v116))) (+ v51 (+ (* 0.0 (+ 1.0 (* (- 1.0) v111))) (* 0.0 v111)))) (+ v51 (+ (* 0.0 (+ 1.0 (* (- 1.0) v111))) (* 0.0 v111))) (+ v56 (+ (* 0.0 (+ 1.0 (* (- 1.0) v116))) (* 0.0 v116)))))
(define-fun t163 () Real (ite (<= (+ v26 (+ (* (+ 1.0 (* (- 1.0) v86)) t137) (* v86 t152))) (+ v21 (+ (* (+ 1.0 (* (- 1.0) v81)) t137) (* v81 t152)))) (+ v21 (+ (* (+ 1.0 (* (- 1.0) v81)) t137) (* v81 t152))) (+ v26 (+ (* (+ 1.0 (* (- 1.0) v86)) t137) (* v86 t152)))))
(define-fun t179 () Real (+ (+ t163 (* (- 1.0) (+ v21 (+ (* (+ 1.0 (* (- 1.0) v81)) t137) (* v81 t152))))) (+ (* (+ 1.0 (* (- 1.0) v81)) (+ t137 (* (- 1.0) (+ v41 (+ (* 0.0 (+ 1.0 (* (- 1.0) v101))) (* 0.0 v101)))))) (* v81 (+ t152 (* (- 1.0) (+ v51 (+ (* 0.0 (+ 1.0 (* (- 1.0) v111))) (* 0.0 v111)))))))))
(define-fun t182 () Bool (and (and (and (and t113 (<= v111 1.0)) (<= 0.0 v116)) (<= v116 1.0)) (not (= (+ t163 (* (- 1.0) (+ v21 (+ (* (+ 1.0 (* (- 1.0) v81)) (+ v41 (+ (* 0.0 (+ 1.0 (* (- 1.0) v101))) (* 0.0 v101)))) (* v81 (+ v51 (+ (* 0.0 (+ 1.0 (* (- 1.0) v111))) (* 0.0 v111)))))))) t179))))
(assert t182)
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 4 cannot fail.
(declare-const v1 Real) ; r_000
(declare-const v6 Real) ; r_001
(declare-const v11 Real) ; r_010
(declare-const v16 Real) ; r_011
(declare-const v21 Real) ; r_100
(declare-const v26 Real) ; r_101
(define-fun t30 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= 0.0 v1) (<= v1 1.0)) (<= 0.0 v6)) (<= v6 1.0)) (<= 0.0 v11)) (<= v11 1.0)) (<= 0.0 v16)) (<= v16 1.0)) (<= 0.0 v21)) (<= v21 1.0)) (<= 0.0 v26)) (<= v26 1.0)))
(declare-const v31 Real) ; r_110
(declare-const v36 Real) ; r_111
(declare-const v41 Real) ; r_200
(declare-const v46 Real) ; r_201
(declare-const v51 Real) ; r_210
(declare-const v56 Real) ; r_211
(define-fun t58 () Bool (and (and (and (and (and (and (and (and (and (and (and t30 (<= 0.0 v31)) (<= v31 1.0)) (<= 0.0 v36)) (<= v36 1.0)) (<= 0.0 v41)) (<= v41 1.0)) (<= 0.0 v46)) (<= v46 1.0)) (<= 0.0 v51)) (<= v51 1.0)) (<= 0.0 v56)))
(declare-const v61 Real) ; p_000
(declare-const v66 Real) ; p_001
(declare-const v71 Real) ; p_010
(declare-const v76 Real) ; p_011
(declare-const v81 Real) ; p_100
(define-fun t85 () Bool (and (and (and (and (and (and (and (and (and (and (and t58 (<= v56 1.0)) (<= 0.0 v61)) (<= v61 1.0)) (<= 0.0 v66)) (<= v66 1.0)) (<= 0.0 v71)) (<= v71 1.0)) (<= 0.0 v76)) (<= v76 1.0)) (<= 0.0 v81)) (<= v81 1.0)))
(declare-const v86 Real) ; p_101
(declare-const v91 Real) ; p_110
(declare-const v96 Real) ; p_111
(declare-const v101 Real) ; p_200
(declare-const v106 Real) ; p_201
(declare-const v111 Real) ; p_210
(define-fun t113 () Bool (and (and (and (and (and (and (and (and (and (and (and t85 (<= 0.0 v86)) (<= v86 1.0)) (<= 0.0 v91)) (<= v91 1.0)) (<= 0.0 v96)) (<= v96 1.0)) (<= 0.0 v101)) (<= v101 1.0)) (<= 0.0 v106)) (<= v106 1.0)) (<= 0.0 v111)))
(declare-const v116 Real) ; p_211
(define-fun t137 () Real (ite (<= (+ v46 (+ (* 0.0 (+ 1.0 (* (- 1.0) v106))) (* 0.0 v106))) (+ v41 (+ (* 0.0 (+ 1.0 (* (- 1.0) v101))) (* 0.0 v101)))) (+ v41 (+ (* 0.0 (+ 1.0 (* (- 1.0) v101))) (* 0.0 v101))) (+ v46 (+ (* 0.0 (+ 1.0 (* (- 1.0) v106))) (* 0.0 v106)))))
(define-fun t152 () Real (ite (<= (+ v56 (+ (* 0.0 (+ 1.0 (* (- 1.0) v116))) (* 0.0 v116))) (+ v51 (+ (* 0.0 (+ 1.0 (* (- 1.0) v111))) (* 0.0 v111)))) (+ v51 (+ (* 0.0 (+ 1.0 (* (- 1.0) v111))) (* 0.0 v111))) (+ v56 (+ (* 0.0 (+ 1.0 (* (- 1.0) v116))) (* 0.0 v116)))))
(define-fun t163 () Real (ite (<= (+ v36 (+ (* (+ 1.0 (* (- 1.0) v96)) t137) (* v96 t152))) (+ v31 (+ (* (+ 1.0 (* (- 1.0) v91)) t137) (* v91 t152)))) (+ v31 (+ (* (+ 1.0 (* (- 1.0) v91)) t137) (* v91 t152))) (+ v36 (+ (* (+ 1.0 (* (- 1.0) v96)) t137) (* v96 t152)))))
(define-fun t179 () Real (+ (+ t163 (* (- 1.0) (+ v31 (+ (* (+ 1.0 (* (- 1.0) v91)) t137) (* v91 t152))))) (+ (* (+ 1.0 (* (- 1.0) v91)) (+ t137 (* (- 1.0) (+ v41 (+ (* 0.0 (+ 1.0 (* (- 1.0) v101))) (* 0.0 v101)))))) (* v91 (+ t152 (* (- 1.0) (+ v51 (+ (* 0.0 (+ 1.0 (* (- 1.0) v111))) (* 0.0 v111)))))))))
(define-fun t182 () Bool (and (and (and (and t113 (<= v111 1.0)) (<= 0.0 v116)) (<= v116 1.0)) (not (= (+ t163 (* (- 1.0) (+ v31 (+ (* (+ 1.0 (* (- 1.0) v91)) (+ v41 (+ (* 0.0 (+ 1.0 (* (- 1.0) v101))) (* 0.0 v101)))) (* v91 (+ v51 (+ (* 0.0 (+ 1.0 (* (- 1.0) v111))) (* 0.0 v111)))))))) t179))))
(assert t182)
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 5 cannot fail.
(declare-const v1 Real) ; r_000
(declare-const v6 Real) ; r_001
(declare-const v11 Real) ; r_010
(declare-const v16 Real) ; r_011
(declare-const v21 Real) ; r_100
(declare-const v26 Real) ; r_101
(define-fun t30 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= 0.0 v1) (<= v1 1.0)) (<= 0.0 v6)) (<= v6 1.0)) (<= 0.0 v11)) (<= v11 1.0)) (<= 0.0 v16)) (<= v16 1.0)) (<= 0.0 v21)) (<= v21 1.0)) (<= 0.0 v26)) (<= v26 1.0)))
(declare-const v31 Real) ; r_110
(declare-const v36 Real) ; r_111
(declare-const v41 Real) ; r_200
(declare-const v46 Real) ; r_201
(declare-const v51 Real) ; r_210
(declare-const v56 Real) ; r_211
(define-fun t58 () Bool (and (and (and (and (and (and (and (and (and (and (and t30 (<= 0.0 v31)) (<= v31 1.0)) (<= 0.0 v36)) (<= v36 1.0)) (<= 0.0 v41)) (<= v41 1.0)) (<= 0.0 v46)) (<= v46 1.0)) (<= 0.0 v51)) (<= v51 1.0)) (<= 0.0 v56)))
(declare-const v61 Real) ; p_000
(declare-const v66 Real) ; p_001
(declare-const v71 Real) ; p_010
(declare-const v76 Real) ; p_011
(declare-const v81 Real) ; p_100
(define-fun t85 () Bool (and (and (and (and (and (and (and (and (and (and (and t58 (<= v56 1.0)) (<= 0.0 v61)) (<= v61 1.0)) (<= 0.0 v66)) (<= v66 1.0)) (<= 0.0 v71)) (<= v71 1.0)) (<= 0.0 v76)) (<= v76 1.0)) (<= 0.0 v81)) (<= v81 1.0)))
(declare-const v86 Real) ; p_101
(declare-const v91 Real) ; p_110
(declare-const v96 Real) ; p_111
(declare-const v101 Real) ; p_200
(declare-const v106 Real) ; p_201
(declare-const v111 Real) ; p_210
(define-fun t113 () Bool (and (and (and (and (and (and (and (and (and (and (and t85 (<= 0.0 v86)) (<= v86 1.0)) (<= 0.0 v91)) (<= v91 1.0)) (<= 0.0 v96)) (<= v96 1.0)) (<= 0.0 v101)) (<= v101 1.0)) (<= 0.0 v106)) (<= v106 1.0)) (<= 0.0 v111)))
(declare-const v116 Real) ; p_211
(define-fun t135 () Real (ite (<= (+ v46 (+ (* 0.0 (+ 1.0 (* (- 1.0) v106))) (* 0.0 v106))) (+ v41 (+ (* 0.0 (+ 1.0 (* (- 1.0) v101))) (* 0.0 v101)))) (+ v41 (+ (* 0.0 (+ 1.0 (* (- 1.0) v101))) (* 0.0 v101))) (+ v46 (+ (* 0.0 (+ 1.0 (* (- 1.0) v106))) (* 0.0 v106)))))
(define-fun t139 () Bool (= (+ t135 (* (- 1.0) (+ v41 (+ (* 0.0 (+ 1.0 (* (- 1.0) v101))) (* 0.0 v101))))) (+ (+ t135 (* (- 1.0) (+ v41 (+ (* 0.0 (+ 1.0 (* (- 1.0) v101))) (* 0.0 v101))))) (+ (* 0.0 (+ 1.0 (* (- 1.0) v101))) (* 0.0 v101)))))
(assert (and (and (and (and t113 (<= v111 1.0)) (<= 0.0 v116)) (<= v116 1.0)) (not t139)))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 6 cannot fail.
(declare-const v1 Real) ; r_000
(declare-const v6 Real) ; r_001
(declare-const v11 Real) ; r_010
(declare-const v16 Real) ; r_011
(declare-const v21 Real) ; r_100
(declare-const v26 Real) ; r_101
(define-fun t30 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= 0.0 v1) (<= v1 1.0)) (<= 0.0 v6)) (<= v6 1.0)) (<= 0.0 v11)) (<= v11 1.0)) (<= 0.0 v16)) (<= v16 1.0)) (<= 0.0 v21)) (<= v21 1.0)) (<= 0.0 v26)) (<= v26 1.0)))
(declare-const v31 Real) ; r_110
(declare-const v36 Real) ; r_111
(declare-const v41 Real) ; r_200
(declare-const v46 Real) ; r_201
(declare-const v51 Real) ; r_210
(declare-const v56 Real) ; r_211
(define-fun t58 () Bool (and (and (and (and (and (and (and (and (and (and (and t30 (<= 0.0 v31)) (<= v31 1.0)) (<= 0.0 v36)) (<= v36 1.0)) (<= 0.0 v41)) (<= v41 1.0)) (<= 0.0 v46)) (<= v46 1.0)) (<= 0.0 v51)) (<= v51 1.0)) (<= 0.0 v56)))
(declare-const v61 Real) ; p_000
(declare-const v66 Real) ; p_001
(declare-const v71 Real) ; p_010
(declare-const v76 Real) ; p_011
(declare-const v81 Real) ; p_100
(define-fun t85 () Bool (and (and (and (and (and (and (and (and (and (and (and t58 (<= v56 1.0)) (<= 0.0 v61)) (<= v61 1.0)) (<= 0.0 v66)) (<= v66 1.0)) (<= 0.0 v71)) (<= v71 1.0)) (<= 0.0 v76)) (<= v76 1.0)) (<= 0.0 v81)) (<= v81 1.0)))
(declare-const v86 Real) ; p_101
(declare-const v91 Real) ; p_110
(declare-const v96 Real) ; p_111
(declare-const v101 Real) ; p_200
(declare-const v106 Real) ; p_201
(declare-const v111 Real) ; p_210
(define-fun t113 () Bool (and (and (and (and (and (and (and (and (and (and (and t85 (<= 0.0 v86)) (<= v86 1.0)) (<= 0.0 v91)) (<= v91 1.0)) (<= 0.0 v96)) (<= v96 1.0)) (<= 0.0 v101)) (<= v101 1.0)) (<= 0.0 v106)) (<= v106 1.0)) (<= 0.0 v111)))
(declare-const v116 Real) ; p_211
(define-fun t135 () Real (ite (<= (+ v56 (+ (* 0.0 (+ 1.0 (* (- 1.0) v116))) (* 0.0 v116))) (+ v51 (+ (* 0.0 (+ 1.0 (* (- 1.0) v111))) (* 0.0 v111)))) (+ v51 (+ (* 0.0 (+ 1.0 (* (- 1.0) v111))) (* 0.0 v111))) (+ v56 (+ (* 0.0 (+ 1.0 (* (- 1.0) v116))) (* 0.0 v116)))))
(define-fun t139 () Bool (= (+ t135 (* (- 1.0) (+ v51 (+ (* 0.0 (+ 1.0 (* (- 1.0) v111))) (* 0.0 v111))))) (+ (+ t135 (* (- 1.0) (+ v51 (+ (* 0.0 (+ 1.0 (* (- 1.0) v111))) (* 0.0 v111))))) (+ (* 0.0 (+ 1.0 (* (- 1.0) v111))) (* 0.0 v111)))))
(assert (and (and (and (and t113 (<= v111 1.0)) (<= 0.0 v116)) (<= v116 1.0)) (not t139)))
(check-sat-using (using-params qfnra-nlsat))

; Written by linrl: 5322f9a54949ffef
