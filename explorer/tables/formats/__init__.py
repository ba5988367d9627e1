"""Files that are not separated text: workbooks, JSON, ARFF, arrays, and those that are refused."""
