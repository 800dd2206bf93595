package oracle

import "slices"

// Holders returns how many of the sets hold each element that any holds.
func Holders(sets [][]int) map[int]int {
	holders := map[int]int{}
	for _, set := range sets {
		for _, element := range set {
			holders[element]++
		}
	}
	return holders
}

// FewestSets returns the size of the smallest cover of all that the sets hold, by
// trying each set for the first element that is left.
func FewestSets(sets [][]int) int {
	var elements []int
	for element := range Holders(sets) {
		elements = append(elements, element)
	}
	slices.Sort(elements)
	var suffice func(left []int, count int) bool
	suffice = func(left []int, count int) bool {
		return len(left) == 0 || count > 0 && slices.ContainsFunc(sets, func(set []int) bool {
			inSet := func(element int) bool { return slices.Contains(set, element) }
			return inSet(left[0]) && suffice(slices.DeleteFunc(slices.Clone(left), inSet), count-1)
		})
	}
	count := 0
	for !suffice(elements, count) {
		count++
	}
	return count
}

// GreedySets returns how many sets it takes to keep adding the first one that holds
// the most elements that are left.
func GreedySets(sets [][]int) (count int) {
	left, gains := Holders(sets), make([]int, len(sets)) // gains may be out of date, and then too high
	for i, set := range sets {
		gains[i] = len(set)
	}
	for most := slices.Max(gains); most > 0; most-- {
		for i, set := range sets {
			if gains[i] < most {
				continue
			}
			gains[i] = len(slices.DeleteFunc(slices.Clone(set), func(element int) bool { return left[element] == 0 }))
			if gains[i] == most {
				count++
				for _, element := range set {
					delete(left, element)
				}
			}
		}
	}
	return count
}
