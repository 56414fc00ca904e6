package sbatch

import "fmt"

// Numbers knows which job ids are taken. Several submissions may each bring some tasks of one array.
type Numbers map[[2]int]bool

// Claim takes a number for a job or, with an array, for those tasks.
func (n Numbers) Claim(number int, array *Array) error {
	const alone, anyTask = -1, -2
	taken := n[[2]int{number, alone}] || (array == nil && n[[2]int{number, anyTask}])
	if array == nil {
		n[[2]int{number, alone}] = true
	} else {
		n[[2]int{number, anyTask}] = true
		for _, task := range array.Tasks {
			taken, n[[2]int{number, task}] = taken || n[[2]int{number, task}], true
		}
	}
	if taken {
		return fmt.Errorf("another job already has the id %d", number)
	}
	return nil
}
