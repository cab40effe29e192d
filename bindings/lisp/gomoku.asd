(defsystem "gomoku"
  :description "A five-in-a-row engine, through CFFI on SBCL"
  :license "MIT OR Apache-2.0"
  :depends-on ("cffi")
  :serial t
  :components ((:file "package")
               (:file "conditions")
               (:file "library")
               (:file "calls")
               (:file "stopper")
               (:file "global")
               (:file "engine")
               (:file "analysis")
               (:file "game")
               (:file "rules")
               (:file "review")
               (:file "network")))
