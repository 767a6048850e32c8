package queue

import "oarlock.dev/master/internal/api"

const mostProblems = 1000

// Status counts the tasks of the current pass, and lists its first problems, failed tasks first.
func (q *Queue) Status() api.Status {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	status := api.Status{Pass: max(q.meta.Pass, 1), Inputs: q.meta.Inputs, Waiting: len(q.waiting), Leased: len(q.leased)}
	var failures, rejections []api.Problem
	for _, t := range q.tasks {
		switch t.State {
		case finished:
			status.Finished++
		case failed:
			status.Failed++
			failures = note(failures, api.Problem{Task: t.id, TaskFailed: true, Reason: t.Reason})
		}
		status.RejectedInputs += t.RejectedCount
		for _, reason := range t.Rejected {
			rejections = note(rejections, api.Problem{Task: t.id, Reason: reason})
		}
	}
	status.Problems = append(failures, rejections...)
	return status
}

// CompletePass is the current pass if that is complete, and else 0.
func (q *Queue) CompletePass() int {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if q.isComplete() {
		return q.meta.Pass
	}
	return 0
}

func note(problems []api.Problem, problem api.Problem) []api.Problem {
	if len(problems) == mostProblems {
		return problems
	}
	return append(problems, problem)
}
