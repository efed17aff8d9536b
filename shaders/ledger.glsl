// Every piece of work signs the device's ledger; gpu/ledger.go explains it.
// A buffer starts with a header, whose x is its stamp.
layout(binding = 7, std430) buffer Ledger { uint tally; };

// One call sets them all. The first two are the same for every shader.
layout(location = 0) uniform uint arguments[{{add (len .) 2}}];
#define RECEIPT arguments[0]
#define ITEMS arguments[1]
{{- range $index, $name := .}}
#define {{$name}} arguments[{{add $index 2}}]
{{- end}}

// A page's stamp lies just past its blank slot.
#define stampOfPage(page) imageLoad(page, ivec2(64, 0)).x

uint sealed(uint hash, uint word) {
    hash = (hash ^ word) * 0x9e3779b9u;
    return hash ^ hash >> 15;
}

// receiptFor gives RECEIPT only if the program, its arguments and the sum of its
// inputs' stamps are those that the host meant.
uint receiptFor(uint stamps) {
    const uint PROGRAM_STAMP = 0u;
    uint hash = sealed(sealed(PROGRAM_STAMP, stamps), ITEMS);
{{- range .}}
    hash = sealed(hash, {{.}});
{{- end}}
    return (hash | 1u) == RECEIPT ? RECEIPT : 0u;
}

void addToLedger(uint receipt) {
    atomicAdd(tally, receipt);
}
