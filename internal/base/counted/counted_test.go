package counted_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stayparity/stayparity/internal/base/counted"
)

func TestTheSpreadIsThatOfTheNumbersWrittenOut(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var numbers counted.Numbers[int]
	var writtenOut []int

	for range 500 {
		number := random.IntN(40)
		if i := slices.Index(writtenOut, number); i >= 0 && random.IntN(2) == 0 {
			numbers.Add(number, -1)
			writtenOut = slices.Delete(writtenOut, i, i+1)
		} else {
			numbers.Add(number, 2)
			writtenOut = append(writtenOut, number, number)
		}

		slices.Sort(writtenOut)
		count := len(writtenOut)
		want := counted.Spread[int]{
			Count:  count,
			Least:  writtenOut[0],
			Most:   writtenOut[count-1],
			Median: (writtenOut[(count-1)/2] + writtenOut[count/2]) / 2,
		}
		if got := numbers.Spread(); got != want {
			t.Fatalf("the spread of %v is %+v", writtenOut, got)
		}
	}
}

func TestANumberThatIsCountedOutIsGone(t *testing.T) {
	var numbers counted.Numbers[int]
	numbers.Add(7, 3)
	numbers.Add(7, -3)

	if len(numbers.Distinct()) != 0 || numbers.Spread() != (counted.Spread[int]{}) {
		t.Errorf("%v is left", numbers)
	}
}
