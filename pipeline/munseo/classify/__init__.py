CLASSIFIERS = {"svm": 0}
