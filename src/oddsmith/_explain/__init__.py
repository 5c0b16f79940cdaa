"""Sample spaces, trees and equations: the working behind an answer, as data."""
