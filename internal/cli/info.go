package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"gpulife/internal/engine/cpusimd"
	"gpulife/internal/engine/tiles"
	"gpulife/internal/machine"
	"gpulife/internal/machine/devices"
	"gpulife/internal/platform/gpus"
	"gpulife/internal/platform/memory"
)

type infoReport struct {
	Version string `json:"version"`
	// GPU is null without OpenGL 4.3, and GPUError then says why.
	GPU      *gpuReport `json:"gpu"`
	GPUError string     `json:"gpu_error,omitempty"`
	CPU      cpuReport  `json:"cpu"`
	// Devices are best first.
	Devices []deviceReport `json:"devices"`
}

// deviceReport has only its number and an error where the shader cannot run.
type deviceReport struct {
	Number int    `json:"number"`
	Name   string `json:"name,omitempty"`
	Kind   string `json:"kind,omitempty"`
	Memory int64  `json:"memory,omitempty"`
	Chosen bool   `json:"chosen"`
	Error  string `json:"error,omitempty"`
}

type gpuReport struct {
	machine.DeviceInfo
	Kernel string `json:"kernel"`
	Tuned  bool   `json:"tuned"`
}

type cpuReport struct {
	Name        string   `json:"name"`
	Kernels     []string `json:"kernels"`
	Memory      int64    `json:"memory"`
	LargestSide int64    `json:"largest_side"`
}

func newInfoCommand() *cobra.Command {
	var asJSON bool
	var device option[string]
	command := &cobra.Command{
		Use:     "info",
		Short:   "List the devices, with the chosen one's limits and the largest grid that fits",
		Example: "  gpulife info\n  gpulife info --device 1\n  gpulife info --json",
		Args:    maxArgs(0),
		RunE: func(command *cobra.Command, _ []string) error {
			report, err := reportInfo(device.value)
			if err != nil {
				return err
			}
			return printResult(command.OutOrStdout(), asJSON, report, report.describe())
		},
	}
	defineDevice(command, &device)
	addJSONFlag(command, &asJSON)
	return command
}

// reportInfo needs no GPU, unless the user has chosen one.
func reportInfo(choice string) (infoReport, error) {
	budget := memory.ForCells()
	cpu := cpuReport{cpusimd.Describe(), cpusimd.Kernels(), budget, tiles.LargestSide(budget)}
	report := infoReport{Version: describeBuild(), CPU: cpu, Devices: reportDevices(choice)}
	device, err := devices.Open(machine.Options{Device: choice})
	if err != nil && choice != "" {
		return report, err
	}
	if err != nil {
		report.GPUError = oneLine(err)
		return report, nil
	}
	info := device.Describe()
	tuned := machine.RememberedKernel(info)
	report.GPU = &gpuReport{info, cmp.Or(tuned, info.DefaultKernel()), tuned != ""}
	return report, device.Close()
}

func reportDevices(choice string) []deviceReport {
	list := devices.List()
	chosen := devices.Chosen(list, choice)
	reports := make([]deviceReport, len(list))
	for number, device := range list {
		if device.Err != nil {
			reports[number] = deviceReport{Number: number, Error: oneLine(device.Err)}
			continue
		}
		reports[number] = deviceReport{
			Number: number, Name: device.Info.Name, Kind: gpus.KindOf(device.Info.Name).String(),
			Memory: device.Info.Memory, Chosen: number == chosen,
		}
	}
	return reports
}

func (d deviceReport) describe() string {
	if d.Error != "" {
		return fmt.Sprintf("%d: cannot run the shader (%s)", d.Number, d.Error)
	}
	text := fmt.Sprintf("%d: %s, %s", d.Number, d.Name, d.Kind)
	if d.Chosen {
		text += ", chosen"
	}
	return text
}

func (r infoReport) describe() string {
	var text fields
	room := func(bytes, side int64) {
		text.add("  memory", "%s for cells", humanize.IBytes(uint64(bytes)))
		text.add("  largest", "%dx%[1]d", side)
	}
	text.add("gpulife", "%s", r.Version)
	label := "devices"
	for _, device := range r.Devices {
		text.add(label, "%s", device.describe())
		label = ""
	}
	if g := r.GPU; g == nil {
		text.add("gpu", "none: %s", r.GPUError)
	} else {
		name := g.Name
		if g.Software {
			name += ", a software driver that runs on the CPU"
		}
		text.add("gpu", "%s", name)
		text.add("  driver", "%s, OpenGL %s", g.Vendor, g.Version)
		text.add("  limits", "textures of %dx%[1]d; %d invocations and %s of shared memory per group",
			g.MaxTextureSide, g.MaxInvocations, humanize.IBytes(uint64(g.SharedMemory)))
		origin := "the default; try gpulife bench --tune"
		if g.Tuned {
			origin = "tuned"
		}
		text.add("  kernel", "%s, %s", g.Kernel, origin)
		room(g.Memory, g.LargestSide)
	}
	text.add("cpu", "%s", r.CPU.Name)
	text.add("  kernels", "%s", strings.Join(r.CPU.Kernels, ", "))
	room(r.CPU.Memory, r.CPU.LargestSide)
	return text.String()
}
