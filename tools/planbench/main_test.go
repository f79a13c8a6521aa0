package main

import (
	"testing"
)

func TestThePlannerCatchesMoreThanReadingInTurnOnTheSameBudget(t *testing.T) {
	const budget = 250
	scores := (&commandLine{FirstSeed: 1, Markets: 1}).measureAll(budget)

	for i, s := range scores {
		if s.reads > budget*months {
			t.Errorf("%s made %d reads", methods[i].name, s.reads)
		}
		if i > 0 && s.caught <= scores[0].caught {
			t.Errorf("%s caught %.1f%%, and reading in turn %.1f%%",
				methods[i].name, s.caughtPercent(), scores[0].caughtPercent())
		}
	}
}
