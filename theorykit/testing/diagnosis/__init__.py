"""From a failing call to its cause, its smallest input and a test."""
