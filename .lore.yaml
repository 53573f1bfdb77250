# The fixtures hold bad guidance on purpose.
exclude: [fixtures]
