;;;; Finds the shared library, and loads it once.

(in-package #:gomoku)

(defvar *library* nil
  "The shared library's file. If NIL, GOMOKU_LIBRARY names it, or else the usual places are tried.")

(defvar *loaded* nil)
(defvar *load-lock* (sb-thread:make-mutex :name "gomoku library"))

(defun places ()
  "The files to try, in order. A bare name goes to the system's loader."
  (let ((chosen (or *library* (uiop:getenvp "GOMOKU_LIBRARY")))
        (source (load-time-value (asdf:system-source-directory "gomoku"))))
    (flet ((under (folder file) (concatenate 'string (uiop:native-namestring folder) file)))
      (cond ((pathnamep chosen) (list (uiop:native-namestring chosen)))
            (chosen (list chosen))
            (t (list (under source "../../target/release/libgomoku.so") ; a checkout
                     (under source "../../../../lib/libgomoku.so.1") ; the prefix it is installed in
                     "libgomoku.so.1"
                     "libgomoku.so"
                     (under (user-homedir-pathname) ".local/lib/libgomoku.so.1")
                     "/usr/local/lib/libgomoku.so.1"))))))

(defun load-library ()
  "Loads the shared library, unless it is loaded. Every call does this; it signals LIBRARY-NOT-FOUND."
  (flet ((try (place)
           (handler-case (cffi:load-foreign-library (uiop:parse-native-namestring place))
             (cffi:load-foreign-library-error () nil))))
    (or *loaded*
        (sb-thread:with-mutex (*load-lock*)
          (or *loaded* (setf *loaded* (some #'try (places)))))
        (error 'library-not-found
               :detail (format nil "libgomoku did not load from any of these:~{~%  ~a~}~%~
                                    Set GOMOKU_LIBRARY or GOMOKU:*LIBRARY* to its file."
                               (places))))))

(defun close-library ()
  "Keeps the library's path out of a saved image, which would not start if the file had moved."
  (when *loaded*
    (cffi:close-foreign-library (shiftf *loaded* nil))))

(pushnew 'close-library sb-ext:*save-hooks*)

;;; Load it now, ahead of any clock. If it is missing, the first call says so.
(handler-case (load-library)
  (library-not-found () nil))
