//! Test cases, scripted input and reports for x68kit.
