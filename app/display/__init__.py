"""How results, trees and decisions are shown."""
