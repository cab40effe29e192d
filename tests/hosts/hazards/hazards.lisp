;;;; The ways in which SBCL could be hurt by the library.

(defmacro signals (type form)
  `(typep (nth-value 1 (ignore-errors ,form)) ',type))

(defun play ()
  (gomoku:start 11 19 1)
  (gomoku:joga 0 0)
  (gomoku:joga 10 18))

(setf (gomoku:option :node-limit) 2000)
(play)

;;; An overflow on a thread of the library's does no harm, and Lisp's own traps stay on.
(defvar *largest* most-positive-double-float)
(setf (gomoku:option :debug-overflow) 1)
(assert (signals floating-point-overflow (setf *largest* (* *largest* 2))))

;;; A panic is a condition, and fails the game until it is started again.
(assert (signals gomoku:internal-error (setf (gomoku:option :debug-panic) 1)))
(assert (signals gomoku:internal-error (gomoku:joga 0 18)))
(play)

;;; Loading the library or the system again keeps the game.
(dotimes (i 2)
  (cffi:load-foreign-library (uiop:getenv "GOMOKU_LIBRARY")))
(load (asdf:system-relative-pathname "gomoku" "library.lisp"))
(assert (signals gomoku:occupied (gomoku:joga 10 18)))

;;; A timeout in the middle of a call leaves the game unlocked.
(setf (gomoku:option :node-limit) 0 (gomoku:option :time-ms) 400)
(handler-case (sb-ext:with-timeout 0.05 (loop (play)))
  (sb-ext:timeout () nil))
(assert (eq (gomoku:outcome) :playing))

;;; So does the end of the calling thread, which is how Ctrl-C arrives too. Other threads can collect
;;; garbage in the meantime.
(gomoku:with-engine (engine 11 19 :node-limit (expt 10 12))
  (gomoku:engine-set-position engine '((9 9)) '((10 10)) :white)
  (let ((thread (sb-thread:make-thread #'gomoku:engine-search :arguments (list engine))))
    (loop until (signals gomoku:busy (gomoku:engine-outcome engine)) do (sleep 0.001))
    (sb-thread:terminate-thread thread)
    (sb-ext:gc :full t)
    (assert (signals gomoku:busy (gomoku:engine-outcome engine)))
    (gomoku:engine-stop engine)
    (sb-thread:join-thread thread :default nil)
    (assert (eq (gomoku:engine-outcome engine) :playing))))
