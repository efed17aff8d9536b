package main

import (
	"fmt"
	"slices"
	"strings"

	"gpulife/internal/engine/circuit"
)

// vector is a value that will be given one of the 32 vector registers.
type vector = circuit.Signal

// instruction has <0>, <1>... in its text for the registers of the vectors that it
// makes, which are consecutive, and {0}, {1}... for those of its inputs.
type instruction struct {
	text         string
	made, inputs []vector
}

// function is straight-line code with one loop.
type function struct {
	name, signature    string
	argumentBytes      int
	code               []instruction
	vectors            int
	loopStart, loopEnd int
	constants          []uint64
}

// newFunction loads the parameters, each a name and a type of 8 bytes, into R0, R1 and so on.
func newFunction(name string, parameters ...string) *function {
	f := &function{name: name + "NEON", signature: "(" + strings.Join(parameters, ", ") + ")"}
	for i, parameter := range parameters {
		f.do(fmt.Sprintf("MOVD %s+%d(FP), R%d", strings.Fields(parameter)[0], 8*i, i))
		f.argumentBytes += 8
	}
	return f
}

func (f *function) do(text string, inputs ...vector) { f.several(0, text, inputs...) }

func (f *function) one(text string, inputs ...vector) vector { return f.several(1, text, inputs...)[0] }

func (f *function) several(count int, text string, inputs ...vector) []vector {
	var made []vector
	for range count {
		made = append(made, vector(f.vectors))
		f.vectors++
	}
	f.code = append(f.code, instruction{text, made, inputs})
	return slices.Clone(made)
}

// constant loads 16 bytes. R15 holds the address of the function's constants.
func (f *function) constant(low, high uint64) vector {
	f.constants = append(f.constants, low, high)
	return f.load(15, 8*(len(f.constants)-2))
}

func (f *function) loop() {
	f.loopStart = len(f.code)
	f.do("loop:")
}

// repeat ends the loop, which runs until a register has counted down to zero.
func (f *function) repeat(counter, step int) {
	f.do(fmt.Sprintf("SUBS $%d, R%d", step, counter))
	f.loopEnd = len(f.code)
	f.do("BGT loop")
}

func (f *function) write(out *strings.Builder) error {
	registers, err := f.allocate()
	if err != nil {
		return err
	}
	out.WriteString("\n")
	constants := f.name + "Constants<>"
	for i, word := range f.constants {
		fmt.Fprintf(out, "DATA %s+%d(SB)/8, $0x%016x\n", constants, 8*i, word)
	}
	if len(f.constants) > 0 {
		fmt.Fprintf(out, "GLOBL %s(SB), RODATA|NOPTR, $%d\n\n", constants, 8*len(f.constants))
	}
	fmt.Fprintf(out, "// func %s%s\nTEXT ·%[1]s(SB), NOSPLIT, $0-%[3]d\n", f.name, f.signature, f.argumentBytes)
	if len(f.constants) > 0 {
		fmt.Fprintf(out, "\tMOVD $%s(SB), R15\n", constants)
	}
	for _, in := range f.code {
		out.WriteString(in.line(registers))
	}
	out.WriteString("\tRET\n")
	return nil
}

// line is empty for an instruction that would do nothing.
func (in instruction) line(registers []int) string {
	text := in.text
	for i, v := range in.made {
		text = strings.ReplaceAll(text, fmt.Sprintf("<%d>", i), fmt.Sprint(registers[v]))
	}
	for i, v := range in.inputs {
		text = strings.ReplaceAll(text, fmt.Sprintf("{%d}", i), fmt.Sprint(registers[v]))
	}
	switch {
	case text == "" || in.text == copyText && registers[in.made[0]] == registers[in.inputs[0]]:
		return ""
	case strings.HasSuffix(text, ":"):
		return "\n" + text + "\n"
	case strings.HasPrefix(text, "VBIC "):
		// Go's assembler lacks this instruction.
		word := 0x4e601c00 | registers[in.inputs[1]]<<16 | registers[in.inputs[0]]<<5 | registers[in.made[0]]
		return fmt.Sprintf("\tWORD $0x%08x // %s\n", word, text)
	}
	return "\t" + text + "\n"
}
