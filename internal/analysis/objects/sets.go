package objects

// sets divides numbers into disjoint sets. Each has an earlier one of its set, or itself.
type sets []int32

// grown returns the sets with more numbers, each alone in a set.
func (s sets) grown(count int) sets {
	for range count {
		s = append(s, int32(len(s)))
	}
	return s
}

func (s sets) join(i, j int) {
	a, b := s.first(int32(i)), s.first(int32(j))
	s[max(a, b)] = min(a, b)
}

func (s sets) first(i int32) int32 {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

// labels uses up the sets, and returns for each number which of them it is in, counting from 0.
func (s sets) labels() (labels []int32, count int) {
	for i, earlier := range s {
		if int(earlier) == i {
			s[i] = int32(count)
			count++
		} else {
			s[i] = s[earlier]
		}
	}
	return s, count
}
