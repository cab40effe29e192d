;;;; Stoppers. The searches have no end of their own, so a lost stop is a hang.

(defconstant +endless+ (expt 10 12))

;;; A stop that races its search ends that search alone.
(gomoku:with-engine (engine 19 10 :node-limit +endless+)
  (gomoku:engine-set-position engine '((9 9)) '((0 0)) :white)
  (dotimes (round 20)
    (let* ((stopper (gomoku:make-stopper))
           (thread (sb-thread:make-thread #'gomoku:engine-search
                                          :arguments (list engine :until stopper))))
      (when (zerop (mod round 5))
        (loop while (ignore-errors (gomoku:engine-outcome engine)) do (sleep 0.001))
        (sb-ext:gc))
      (gomoku:stopper-stop stopper)
      (assert (gomoku:analysis-move (sb-thread:join-thread thread)))))
  (setf (gomoku:engine-option engine :node-limit) 3000)
  (assert (>= (gomoku:analysis-nodes (gomoku:engine-search engine)) 3000)))

;;; Another thread stops a call that plays, and the later calls with that stopper.
(let ((stopper (gomoku:make-stopper)))
  (setf (gomoku:option :node-limit) +endless+)
  (gomoku:start 19 10 0)
  (sb-thread:make-thread (lambda () (sleep 0.05) (gomoku:stopper-stop stopper)))
  (assert (equal (gomoku:joga 9 9 :until stopper) (gomoku:last-move)))
  (assert (gomoku:start 19 10 1 :until stopper))
  (gomoku:with-engine (engine 19 10 :node-limit +endless+)
    (assert (eq (apply #'gomoku:engine-stone engine (gomoku:engine-play-best engine :until stopper))
                :white))))
