"""Evidence in, a Verdict or a Question out. The one place where what was seen meets the rules.

join         several views become one evidence: `align` places them, and `merge` averages their cells
answers      what the user has said makes cells certain, and informs those that look the same
candidates   all that each cell may be
reconcile    the solver weighs that
marks        each group of marks gets one meaning
questions    the one that most probably settles what is left
genre        tells a Kuromasu from other grids
"""
