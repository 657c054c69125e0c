// Command load reads an interval file as openshift/origin does before it runs any test: the whole
// file, with encoding/json, into structs.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"time"
)

type item struct {
	Level   string `json:"level"`
	Source  string `json:"source"`
	Display bool   `json:"display"`
	Locator struct {
		Type string            `json:"type"`
		Keys map[string]string `json:"keys"`
	} `json:"locator"`
	Message struct {
		Reason       string            `json:"reason"`
		Cause        string            `json:"cause"`
		HumanMessage string            `json:"humanMessage"`
		Annotations  map[string]string `json:"annotations"`
	} `json:"message"`
	From time.Time `json:"from"`
	To   time.Time `json:"to"`
}

func main() {
	data, err := os.ReadFile(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	var file struct {
		Items []item `json:"items"`
	}
	if err := json.Unmarshal(data, &file); err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(file.Items))
}
