// The client as a C library, built with -buildmode=c-shared. A process loads it once and for good,
// so its interface is two functions over JSON, with the version in their names.
package main

// #include <stdlib.h>
import "C"

import (
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"
	"unsafe"

	"oarlock.dev/master/internal/api"
)

type reply struct {
	Value any    `json:"value"`
	Error string `json:"error,omitempty"`
	// Refused tells the caller's mistake from a master that is away.
	Refused bool `json:"refused,omitempty"`
}

// oarlock_master_call_v1 takes a request and returns a reply, which the caller must free.
//
//export oarlock_master_call_v1
func oarlock_master_call_v1(request *C.char) (text *C.char) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	var answer reply
	defer func() {
		if fault := recover(); fault != nil {
			answer = reply{Error: fmt.Sprintf("a fault in the master's client: %v", fault)}
		}
		encoded, _ := json.Marshal(answer)
		text = C.CString(string(encoded))
	}()
	if value, err := dispatch(C.GoString(request)); err != nil {
		answer = reply{Error: err.Error(), Refused: errors.As(err, new(api.Refusal))}
	} else {
		answer = reply{Value: value}
	}
	return nil
}

//export oarlock_master_free_v1
func oarlock_master_free_v1(text *C.char) { C.free(unsafe.Pointer(text)) }

func main() {}
