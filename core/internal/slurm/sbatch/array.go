package sbatch

import (
	"fmt"
	"slices"
	"strings"

	"whywait/core/internal/slurm/value"
)

// MaxTasks is the most tasks that an array may have here, whatever MaxArraySize says.
const MaxTasks = 100_000

// Array is the value of --array.
type Array struct {
	Tasks    []int // rising
	Throttle int   // the most that may run at once, or 0
}

// ParseArray reads indices such as 1-5:2 or 0,4-6%2.
func ParseArray(text string) (*Array, error) {
	var array Array
	invalid := fmt.Errorf("%q is not a list of tasks such as 1-10, 1-9:2 or 1,3,5%%2", text)
	ranges, throttle, throttled := strings.Cut(strings.Trim(text, "[]"), "%")
	if throttled {
		var err error
		if array.Throttle, err = value.Count(throttle); err != nil {
			return nil, invalid
		}
	}
	for item := range strings.SplitSeq(ranges, ",") {
		first, last, step, ok := taskRange(item)
		if !ok {
			return nil, invalid
		}
		if len(array.Tasks)+(last-first)/step >= MaxTasks {
			return nil, fmt.Errorf("the array is over the limit of %d tasks", MaxTasks)
		}
		for task := first; task <= last; task += step {
			array.Tasks = append(array.Tasks, task)
		}
	}
	slices.Sort(array.Tasks)
	array.Tasks = slices.Compact(array.Tasks)
	return &array, nil
}

func taskRange(item string) (first, last, step int, ok bool) {
	span, stride, stepped := strings.Cut(item, ":")
	from, to, isRange := strings.Cut(span, "-")
	if !stepped {
		stride = "1"
	}
	if !isRange {
		to = from
	}
	first, errFirst := value.Count(from)
	last, errLast := value.Count(to)
	step, errStep := value.Count(stride)
	return first, last, step, errFirst == nil && errLast == nil && errStep == nil && first <= last && step > 0
}
