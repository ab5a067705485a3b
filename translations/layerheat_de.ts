<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="de" sourcelanguage="en">
<context>
    <name>Dialogs</name>
    <message>
        <source>Models</source>
        <translation>Modelle</translation>
    </message>
    <message>
        <source>All files</source>
        <translation>Alle Dateien</translation>
    </message>
    <message>
        <source>Wrote %1</source>
        <translation>%1 geschrieben</translation>
    </message>
    <message>
        <source>CSV with semicolons and decimal commas</source>
        <translation>CSV mit Semikolons und Dezimalkommas</translation>
    </message>
    <message>
        <source>In the graph</source>
        <translation>Im Graphen</translation>
    </message>
    <message>
        <source>Move</source>
        <translation>Verschieben</translation>
    </message>
    <message>
        <source>Arrows, Page Up, Page Down, Home, End; drag, or the wheel</source>
        <translation>Pfeiltasten, Bild auf, Bild ab, Pos1, Ende; Ziehen oder Mausrad</translation>
    </message>
    <message>
        <source>Zoom</source>
        <translation>Zoomen</translation>
    </message>
    <message>
        <source>Ctrl and the wheel</source>
        <translation>Strg und Mausrad</translation>
    </message>
    <message>
        <source>Open or close a module</source>
        <translation>Modul auf- oder zuklappen</translation>
    </message>
    <message>
        <source>Enter; double-click</source>
        <translation>Eingabetaste; Doppelklick</translation>
    </message>
    <message>
        <source>Clear the selection, or cancel a job</source>
        <translation>Auswahl aufheben oder Vorgang abbrechen</translation>
    </message>
    <message>
        <source>Esc</source>
        <translation>Esc</translation>
    </message>
    <message>
        <source>In a list</source>
        <translation>In einer Liste</translation>
    </message>
    <message>
        <source>Copy the rows</source>
        <translation>Zeilen kopieren</translation>
    </message>
    <message>
        <source>Keys</source>
        <translation>Tastenkürzel</translation>
    </message>
    <message>
        <source>About LayerHeat</source>
        <translation>Über LayerHeat</translation>
    </message>
    <message>
        <source>LayerHeat %1

Counts, draws and times the layers of ONNX, TorchScript and .pt2 models.

The German and Chinese texts are model-translated.</source>
        <translation>LayerHeat %1

Zählt, zeichnet und misst die Layer von ONNX-, TorchScript- und .pt2-Modellen.

Die deutschen und chinesischen Texte hat ein Sprachmodell übersetzt.</translation>
    </message>
</context>
<context>
    <name>Formula</name>
    <message>
        <source>%1 additions</source>
        <translation>%1 Additionen</translation>
    </message>
    <message>
        <source>%1 channels</source>
        <translation>%1 Kanäle</translation>
    </message>
    <message>
        <source>%1 each</source>
        <translation>je %1</translation>
    </message>
    <message>
        <source>%1 elements</source>
        <translation>%1 Elemente</translation>
    </message>
    <message>
        <source>%1 inner</source>
        <translation>%1 innen</translation>
    </message>
    <message>
        <source>%1 inputs</source>
        <translation>%1 Eingaben</translation>
    </message>
    <message>
        <source>%1 keys</source>
        <translation>%1 Keys</translation>
    </message>
    <message>
        <source>%1 outputs</source>
        <translation>%1 Ausgaben</translation>
    </message>
    <message>
        <source>%1 points</source>
        <translation>%1 Punkte</translation>
    </message>
    <message>
        <source>%1 positions</source>
        <translation>%1 Positionen</translation>
    </message>
    <message>
        <source>%1 queries</source>
        <translation>%1 Queries</translation>
    </message>
    <message>
        <source>%1 stages</source>
        <translation>%1 Stufen</translation>
    </message>
    <message>
        <source>%1 times</source>
        <translation>%1-mal</translation>
    </message>
    <message>
        <source>%1 transforms</source>
        <translation>%1 Transformationen</translation>
    </message>
    <message>
        <source>%1 units</source>
        <translation>%1 Einheiten</translation>
    </message>
    <message>
        <source>%1 weights</source>
        <translation>%1 Gewichte</translation>
    </message>
    <message>
        <source>%1 width</source>
        <translation>%1 Breite</translation>
    </message>
    <message>
        <source>%1 window</source>
        <translation>%1 Fenster</translation>
    </message>
    <message>
        <source>Fourier transform</source>
        <translation>Fourier-Transformation</translation>
    </message>
    <message>
        <source>RMS norm</source>
        <translation>RMS-Norm</translation>
    </message>
    <message>
        <source>adaptive average pool</source>
        <translation>adaptives Average-Pooling</translation>
    </message>
    <message>
        <source>and %1 more terms</source>
        <translation>und %1 weitere Terme</translation>
    </message>
    <message>
        <source>attention scores</source>
        <translation>Attention-Scores</translation>
    </message>
    <message>
        <source>attention values</source>
        <translation>Attention-Values</translation>
    </message>
    <message>
        <source>average pool</source>
        <translation>Average-Pooling</translation>
    </message>
    <message>
        <source>batch norm</source>
        <translation>Batch-Norm</translation>
    </message>
    <message>
        <source>bias</source>
        <translation>Bias</translation>
    </message>
    <message>
        <source>comparisons</source>
        <translation>Vergleiche</translation>
    </message>
    <message>
        <source>convolution</source>
        <translation>Faltung</translation>
    </message>
    <message>
        <source>elementwise</source>
        <translation>elementweise</translation>
    </message>
    <message>
        <source>gates</source>
        <translation>Gates</translation>
    </message>
    <message>
        <source>interpolation</source>
        <translation>Interpolation</translation>
    </message>
    <message>
        <source>max pool</source>
        <translation>Max-Pooling</translation>
    </message>
    <message>
        <source>no rule for this operator</source>
        <translation>keine Regel für diesen Operator</translation>
    </message>
    <message>
        <source>norm</source>
        <translation>Normalisierung</translation>
    </message>
    <message>
        <source>product</source>
        <translation>Matrixprodukt</translation>
    </message>
    <message>
        <source>recurrent cell</source>
        <translation>rekurrente Zelle</translation>
    </message>
    <message>
        <source>reduction</source>
        <translation>Reduktion</translation>
    </message>
    <message>
        <source>softmax</source>
        <translation>Softmax</translation>
    </message>
    <message>
        <source>sparse product</source>
        <translation>dünn besetztes Produkt</translation>
    </message>
    <message>
        <source>transposed convolution</source>
        <translation>transponierte Faltung</translation>
    </message>
</context>
<context>
    <name>Heatmap</name>
    <message>
        <source>%1; %2 a run, with %3</source>
        <translation>%1; %2 pro Lauf, mit %3</translation>
    </message>
    <message>
        <source>%1; %2 in all: %3</source>
        <translation>%1; %2 insgesamt: %3</translation>
    </message>
    <message>
        <source>block %1</source>
        <translation>Block %1</translation>
    </message>
    <message>
        <source>%1 nodes</source>
        <translation>%1 Knoten</translation>
    </message>
    <message>
        <source>Params</source>
        <translation>Parameter</translation>
    </message>
    <message>
        <source>MACs</source>
        <translation>MACs</translation>
    </message>
    <message>
        <source>FLOPs</source>
        <translation>FLOPs</translation>
    </message>
    <message>
        <source>Activations</source>
        <translation>Aktivierungen</translation>
    </message>
    <message>
        <source>Latency</source>
        <translation>Latenz</translation>
    </message>
    <message>
        <source>Time to win</source>
        <translation>Sparpotenzial</translation>
    </message>
    <message>
        <source>Error, over the largest value</source>
        <translation>Fehler, bezogen auf den größten Wert</translation>
    </message>
    <message>
        <source>Activations (elements)</source>
        <translation>Aktivierungen (Elemente)</translation>
    </message>
    <message>
        <source>%1 on %2</source>
        <translation>%1 auf %2</translation>
    </message>
    <message>
        <source>%1 (not measured yet)</source>
        <translation>%1 (noch nicht gemessen)</translation>
    </message>
    <message>
        <source>B − A: %1</source>
        <translation>B − A: %1</translation>
    </message>
    <message>
        <source>Stale, of %1: %2</source>
        <translation>Veraltet, für %1: %2</translation>
    </message>
    <message>
        <source>%1, log scale</source>
        <translation>%1, logarithmisch</translation>
    </message>
    <message>
        <source>changed</source>
        <translation>geändert</translation>
    </message>
    <message>
        <source>added</source>
        <translation>hinzugefügt</translation>
    </message>
    <message>
        <source>removed</source>
        <translation>entfernt</translation>
    </message>
    <message>
        <source>unknown</source>
        <translation>unbekannt</translation>
    </message>
    <message>
        <source>fused</source>
        <translation>fusioniert</translation>
    </message>
</context>
<context>
    <name>Menus</name>
    <message>
        <source>As the &amp;System</source>
        <translation>Wie das &amp;System</translation>
    </message>
    <message>
        <source>&amp;Light</source>
        <translation>&amp;Hell</translation>
    </message>
    <message>
        <source>&amp;Dark</source>
        <translation>&amp;Dunkel</translation>
    </message>
    <message>
        <source>&amp;Keys</source>
        <translation>&amp;Tasten</translation>
    </message>
    <message>
        <source>&amp;About</source>
        <translation>Ü&amp;ber LayerHeat</translation>
    </message>
</context>
<context>
    <name>Message</name>
    <message>
        <source>Load it in Python, and save the model with torch.export.save, torch.jit.trace(model, example).save or torch.onnx.export.</source>
        <translation>Laden Sie die Datei in Python und speichern Sie das Modell mit torch.export.save, torch.jit.trace(model, example).save oder torch.onnx.export.</translation>
    </message>
    <message>
        <source>The module is frozen, so its buffers cannot be told from its parameters, and batch norms may have been folded.</source>
        <translation>Das Modul ist eingefroren: Puffer und Parameter sind nicht zu unterscheiden, und Batch-Norms wurden womöglich eingefaltet.</translation>
    </message>
    <message>
        <source>Close other profilers, and check with &apos;layerheat doctor&apos; that CUPTI matches the driver; or use --device cpu.</source>
        <translation>Schließen Sie andere Profiler und prüfen Sie mit &apos;layerheat doctor&apos;, ob CUPTI zum Treiber passt, oder wählen Sie unter „Gerät“ die CPU.</translation>
    </message>
    <message>
        <source>Use a smaller batch, smaller inputs or a lower precision, or end the other programs that nvidia-smi lists.</source>
        <translation>Verwenden Sie einen kleineren Batch, kleinere Eingaben oder eine geringere Präzision, oder beenden Sie die anderen Programme, die nvidia-smi auflistet.</translation>
    </message>
    <message>
        <source>THE COUNTS ARE FOR AN IMAGE OF 1×1: the file leaves the height and width of &apos;%1&apos; open, and nobody set them.</source>
        <translation>DIE ZAHLEN GELTEN FÜR EIN BILD VON 1×1: Die Datei lässt Höhe und Breite von „%1“ offen, und niemand hat sie gesetzt.</translation>
    </message>
    <message>
        <source>Sizes or branches depend on the values of the inputs, so the counts hold for those of this run only.</source>
        <translation>Größen oder Zweige hängen von den Eingabewerten ab; die Zahlen gelten daher nur für die Werte dieses Laufs.</translation>
    </message>
    <message>
        <source>Write it as box, user@box or ssh://user@box:2222, and put other options in your ssh configuration.</source>
        <translation>Schreiben Sie ihn als box, user@box oder ssh://user@box:2222; weitere Optionen gehören in Ihre ssh-Konfiguration.</translation>
    </message>
    <message>
        <source>The nodes add up to %1, against %2 with no profiler: its own cost shows in the times of small nodes.</source>
        <translation>Die Knoten ergeben zusammen %1, gegenüber %2 ohne Profiler: Sein Overhead steckt in den Zeiten kleiner Knoten.</translation>
    </message>
    <message>
        <source>Use smaller inputs, or a machine with more memory; LAYERHEAT_MEMORY_LIMIT sets the limit in MiB.</source>
        <translation>Verwenden Sie kleinere Eingaben oder einen Rechner mit mehr Speicher; LAYERHEAT_MEMORY_LIMIT setzt die Grenze in MiB.</translation>
    </message>
    <message>
        <source>The model was exported on the meta device or with fake tensors, so the file holds no weights.</source>
        <translation>Das Modell wurde auf dem Meta-Gerät oder mit Fake-Tensoren exportiert, daher enthält die Datei keine Gewichte.</translation>
    </message>
    <message>
        <source>The file is damaged: the subgraph of a %1 node is missing, or has the wrong inputs or outputs.</source>
        <translation>Die Datei ist beschädigt: Der Teilgraph eines %1-Knotens fehlt oder hat falsche Ein- oder Ausgaben.</translation>
    </message>
    <message>
        <source>The file is incomplete or damaged: it starts as a zip archive, but its index cannot be read.</source>
        <translation>Die Datei ist unvollständig oder beschädigt: Sie beginnt als Zip-Archiv, aber ihr Index ist nicht lesbar.</translation>
    </message>
    <message>
        <source>The profiler dropped the GPU&apos;s records of %1 of %2 runs, so the times per node would be too low.</source>
        <translation>Der Profiler hat die GPU-Einträge von %1 der %2 Läufe verworfen; die Zeiten pro Knoten wären zu niedrig.</translation>
    </message>
    <message>
        <source>The file uses opset %1, and was read as opset %2: an operator that changed since may be wrong.</source>
        <translation>Die Datei verwendet Opset %1 und wurde als Opset %2 gelesen: Seither geänderte Operatoren können falsch sein.</translation>
    </message>
    <message>
        <source>The timings are from different devices, %1 and %2, so the difference is not the models&apos; alone.</source>
        <translation>Die Zeiten stammen von verschiedenen Geräten, %1 und %2; der Unterschied liegt also nicht nur an den Modellen.</translation>
    </message>
    <message>
        <source>The model draws random numbers, so they hold for that input and for one seeded draw only.</source>
        <translation>Das Modell zieht Zufallszahlen, daher gelten sie nur für diese Eingabe und eine Ziehung mit festem Startwert.</translation>
    </message>
    <message>
        <source>Close other profilers, and check with &apos;layerheat doctor&apos; that the driver supports CUDA %1.</source>
        <translation>Schließen Sie andere Profiler und prüfen Sie mit &apos;layerheat doctor&apos;, ob der Treiber CUDA %1 unterstützt.</translation>
    </message>
    <message>
        <source>Sizes or branches depend on random numbers, so the counts hold for one seeded draw only.</source>
        <translation>Größen oder Zweige hängen von Zufallszahlen ab, daher gelten die Zahlen nur für eine Ziehung mit festem Startwert.</translation>
    </message>
    <message>
        <source>A saved analysis holds the counts for the inputs that it was saved with, and no model.</source>
        <translation>Eine gespeicherte Analyse enthält die Zahlen für ihre damaligen Eingaben, aber kein Modell.</translation>
    </message>
    <message>
        <source>The model was exported on the meta device, so the file has no weights to compute with.</source>
        <translation>Das Modell wurde auf dem Meta-Gerät exportiert, daher hat die Datei keine Gewichte zum Rechnen.</translation>
    </message>
    <message>
        <source>It must run the program after its own words, and pass on standard input and output.</source>
        <translation>Er muss das Programm ausführen, das auf seine eigenen Argumente folgt, und Standardein- und -ausgabe durchreichen.</translation>
    </message>
    <message>
        <source>The model was traced in training mode, so dropout and batch statistics are at work.</source>
        <translation>Das Modell wurde im Trainingsmodus getract; Dropout und Batch-Statistiken sind daher aktiv.</translation>
    </message>
    <message>
        <source>This analysis is in format %1, from a newer LayerHeat; this one reads up to format %2.</source>
        <translation>Diese Analyse hat Format %1 und stammt aus einem neueren LayerHeat; dieses liest bis Format %2.</translation>
    </message>
    <message>
        <source>The function &apos;%1&apos; is part of a cycle of calls, or nests deeper than the limit of %2.</source>
        <translation>Die Funktion &apos;%1&apos; ist Teil eines Aufrufzyklus oder tiefer als die erlaubten %2 Ebenen verschachtelt.</translation>
    </message>
    <message>
        <source>An ONNX file fixes its types, and this one computes in %1, so it cannot run in %2.</source>
        <translation>Eine ONNX-Datei legt ihre Typen fest; diese rechnet in %1 und kann daher nicht in %2 laufen.</translation>
    </message>
    <message>
        <source>Input &apos;%1&apos; cannot be %2: the export ties that size to %3, which it allows from %4 to %5.</source>
        <translation>Die Eingabe &apos;%1&apos; kann nicht %2 sein: Der Export bindet diese Größe an %3 und erlaubt dafür %4 bis %5.</translation>
    </message>
    <message>
        <source>The file is incomplete or damaged: it starts as an ONNX model, but breaks off.</source>
        <translation>Die Datei ist unvollständig oder beschädigt: Sie beginnt als ONNX-Modell, bricht aber ab.</translation>
    </message>
    <message>
        <source>The file may be incomplete or damaged, or from a newer PyTorch; save it again.</source>
        <translation>Die Datei ist vielleicht unvollständig, beschädigt oder aus einem neueren PyTorch; speichern Sie sie erneut.</translation>
    </message>
    <message>
        <source>The model has no input &apos;%1&apos;, and which array goes to which input cannot be told.</source>
        <translation>Das Modell hat keine Eingabe „%1“, und welches Array zu welcher Eingabe gehört, ist nicht zu erkennen.</translation>
    </message>
    <message>
        <source>a pickled module from torch.save: it names Python classes, but holds no graph</source>
        <translation>ein gepickeltes Modul aus torch.save: Es nennt Python-Klassen, enthält aber keinen Graphen</translation>
    </message>
    <message>
        <source>The file fixes the batch size of input &apos;%1&apos; at %2, so it cannot run a batch of %3.</source>
        <translation>Die Datei legt die Batchgröße der Eingabe &apos;%1&apos; auf %2 fest; ein Batch von %3 ist nicht möglich.</translation>
    </message>
    <message>
        <source>a state_dict or pickled module in torch.save&apos;s old format: it holds no graph</source>
        <translation>ein state_dict oder gepickeltes Modul im alten Format von torch.save: Es enthält keinen Graphen</translation>
    </message>
    <message>
        <source>The machine was busy when its limits were measured, so they may be too low.</source>
        <translation>Der Rechner war ausgelastet, als seine Grenzen gemessen wurden; sie können daher zu niedrig sein.</translation>
    </message>
    <message>
        <source>%1 holds a model, weights or other binary data, and will not be overwritten.</source>
        <translation>%1 enthält ein Modell, Gewichte oder andere Binärdaten und wird nicht überschrieben.</translation>
    </message>
    <message>
        <source>Shapes that depend on data come from one run, and hold for its input only.</source>
        <translation>Datenabhängige Shapes stammen aus einem Lauf und gelten nur für dessen Eingabe.</translation>
    </message>
    <message>
        <source>a state_dict or checkpoint from torch.save: it holds weights, but no graph</source>
        <translation>ein state_dict oder Checkpoint aus torch.save: Gewichte, aber kein Graph</translation>
    </message>
    <message>
        <source>No library provides the custom operator %1, so shapes after it are unknown.</source>
        <translation>Keine Bibliothek stellt den benutzerdefinierten Operator %1 bereit; die Shapes danach sind unbekannt.</translation>
    </message>
    <message>
        <source>If it holds the weights of an ONNX model, open the .onnx file beside it.</source>
        <translation>Falls die Datei die Gewichte eines ONNX-Modells enthält, öffnen Sie die .onnx-Datei daneben.</translation>
    </message>
    <message>
        <source>The model can be counted without it; to run it, put that file beside it.</source>
        <translation>Zählen lässt sich das Modell auch so; legen Sie zum Ausführen diese Datei daneben.</translation>
    </message>
    <message>
        <source>The weights&apos; file &apos;%1&apos; lies outside the model&apos;s folder, so it is not read.</source>
        <translation>Die Gewichtsdatei &apos;%1&apos; liegt außerhalb des Modellordners und wird daher nicht gelesen.</translation>
    </message>
    <message>
        <source>a torch.package archive: it holds Python code and weights, but no graph</source>
        <translation>ein torch.package-Archiv: Es enthält Python-Code und Gewichte, aber keinen Graphen</translation>
    </message>
    <message>
        <source>Free some space there, or set LAYERHEAT_CACHE there to another folder.</source>
        <translation>Schaffen Sie dort Platz oder setzen Sie dort LAYERHEAT_CACHE auf einen anderen Ordner.</translation>
    </message>
    <message>
        <source>Some weights are of a subclass of Tensor, as quantized ones often are.</source>
        <translation>Einige Gewichte gehören zu einer Unterklasse von Tensor, wie es bei quantisierten oft der Fall ist.</translation>
    </message>
    <message>
        <source>The device&apos;s limits in %1 could not be measured, so no node has a bound.</source>
        <translation>Die Grenzen des Geräts in %1 ließen sich nicht messen; daher ist für keinen Knoten ein Engpass bekannt.</translation>
    </message>
    <message>
        <source>The other side speaks version %1 of LayerHeat&apos;s protocol, and this one %2.</source>
        <translation>Die Gegenseite spricht Version %1 des LayerHeat-Protokolls, diese Seite Version %2.</translation>
    </message>
    <message>
        <source>The profiler dropped %1 records, so the times per node would be too low.</source>
        <translation>Der Profiler hat %1 Einträge verworfen; die Zeiten pro Knoten wären zu niedrig.</translation>
    </message>
    <message>
        <source>The warm-up alone made more than the %1 calls that ONNX Runtime records.</source>
        <translation>Schon das Warm-up brauchte mehr als die %1 Aufrufe, die ONNX Runtime aufzeichnet.</translation>
    </message>
    <message>
        <source>Use float32, float16, bfloat16, int64, int32, uint8, bool or the like.</source>
        <translation>Verwenden Sie float32, float16, bfloat16, int64, int32, uint8, bool oder Ähnliches.</translation>
    </message>
    <message>
        <source>The file does not record its inputs, so shapes and costs are unknown.</source>
        <translation>Die Datei verzeichnet ihre Eingaben nicht; Shapes und Kosten sind daher unbekannt.</translation>
    </message>
    <message>
        <source>If it needs other inputs, give them with --input, --value or --data.</source>
        <translation>Falls es andere Eingaben braucht, tragen Sie diese unter „Eingaben“ ein oder starten Sie LayerHeat mit --data.</translation>
    </message>
    <message>
        <source>The program inside is damaged, or in a layout that is not known (%1).</source>
        <translation>Das enthaltene Programm ist beschädigt oder hat einen unbekannten Aufbau (%1).</translation>
    </message>
    <message>
        <source>%1 is a trace that a profiler recorded, and will not be overwritten.</source>
        <translation>%1 ist ein von einem Profiler aufgezeichneter Trace und wird nicht überschrieben.</translation>
    </message>
    <message>
        <source>Run &apos;git lfs pull&apos; in its repository, or download the file itself.</source>
        <translation>Führen Sie im Repository &apos;git lfs pull&apos; aus oder laden Sie die eigentliche Datei herunter.</translation>
    </message>
    <message>
        <source>The archive is incomplete or damaged: its entry &apos;%1&apos; cannot be read.</source>
        <translation>Das Archiv ist unvollständig oder beschädigt: Der Eintrag &apos;%1&apos; ist nicht lesbar.</translation>
    </message>
    <message>
        <source>The model may be damaged: export it again, and check that it runs.</source>
        <translation>Das Modell ist vielleicht beschädigt: Exportieren Sie es erneut und prüfen Sie, ob es läuft.</translation>
    </message>
    <message>
        <source>This .pt2 file holds compiled code from AOTInductor, but no graph.</source>
        <translation>Diese .pt2-Datei enthält kompilierten Code von AOTInductor, aber keinen Graphen.</translation>
    </message>
    <message>
        <source>--ops-library loads PyTorch operators, and this is an ONNX model.</source>
        <translation>--ops-library lädt PyTorch-Operatoren, aber das ist ein ONNX-Modell.</translation>
    </message>
    <message>
        <source>Export or convert it in that precision, or leave --precision out.</source>
        <translation>Exportieren oder konvertieren Sie sie in diese Präzision oder wählen Sie in den Messeinstellungen „Wie in der Datei“.</translation>
    </message>
    <message>
        <source>Export the model with that axis dynamic, or at the size you want.</source>
        <translation>Exportieren Sie das Modell mit dieser Achse als dynamischer Achse oder in der gewünschten Größe.</translation>
    </message>
    <message>
        <source>ONNX Runtime %1 is older than the one that LayerHeat was built for.</source>
        <translation>ONNX Runtime %1 ist älter als die Version, für die LayerHeat gebaut wurde.</translation>
    </message>
    <message>
        <source>%1 has no layerheat on the PATH that ssh gets, or in ~/.local/bin.</source>
        <translation>Auf %1 liegt layerheat weder im PATH von ssh noch in ~/.local/bin.</translation>
    </message>
    <message>
        <source>PyTorch&apos;s int8 and oneDNN modules have kernels for the CPU only.</source>
        <translation>Die int8- und oneDNN-Module von PyTorch haben nur CPU-Kernel.</translation>
    </message>
    <message>
        <source>Set TMPDIR to a folder that has room, and that you can write to.</source>
        <translation>Setzen Sie TMPDIR auf einen Ordner mit freiem Platz, in den Sie schreiben dürfen.</translation>
    </message>
    <message>
        <source>The argument &apos;%1&apos; is of type %2, and &apos;%3&apos; has too many numbers for it.</source>
        <translation>Das Argument &apos;%1&apos; hat den Typ %2, und &apos;%3&apos; enthält dafür zu viele Zahlen.</translation>
    </message>
    <message>
        <source>The model has no input for these arrays, so they are not used: %1.</source>
        <translation>Das Modell hat keine Eingabe für diese Arrays, daher werden sie nicht verwendet: %1.</translation>
    </message>
    <message>
        <source>Export the model with that axis dynamic, or leave --batch out.</source>
        <translation>Exportieren Sie das Modell mit dieser Achse als dynamischer Achse oder leeren Sie die Batchgrößen in den Messeinstellungen.</translation>
    </message>
    <message>
        <source>Input &apos;%1&apos; expects %2, so %3 does not fit: the file fixes axis %4 at %5.</source>
        <translation>Die Eingabe &apos;%1&apos; erwartet %2; %3 passt nicht, denn die Datei legt Achse %4 auf %5 fest.</translation>
    </message>
    <message>
        <source>The two models cannot take the same input: A has %1, and B has %2.</source>
        <translation>Die beiden Modelle können nicht dieselbe Eingabe annehmen: A hat %1, B hat %2.</translation>
    </message>
    <message>
        <source>One run makes more than the %1 calls that ONNX Runtime records.</source>
        <translation>Ein Lauf braucht mehr als die %1 Aufrufe, die ONNX Runtime aufzeichnet.</translation>
    </message>
    <message>
        <source>The graph is damaged: an input, output or weight has no name.</source>
        <translation>Der Graph ist beschädigt: Eine Eingabe, eine Ausgabe oder ein Gewicht hat keinen Namen.</translation>
    </message>
    <message>
        <source>Check the network, and that machine&apos;s memory, and try again.</source>
        <translation>Prüfen Sie das Netzwerk und den Speicher jenes Rechners und versuchen Sie es erneut.</translation>
    </message>
    <message>
        <source>Convert it to ONNX with model.export(path, format=&quot;onnx&quot;).</source>
        <translation>Konvertieren Sie es mit model.export(path, format=&quot;onnx&quot;) nach ONNX.</translation>
    </message>
    <message>
        <source>Install the same release there, with ./run install ~/.local.</source>
        <translation>Installieren Sie dort dieselbe Version mit ./run install ~/.local.</translation>
    </message>
    <message>
        <source>The launcher %1 ended with status %2 before the worker answered.</source>
        <translation>Der Launcher %1 endete mit Status %2, bevor der Worker antwortete.</translation>
    </message>
    <message>
        <source>TorchScript has no named dimensions, so --dim %1 cannot apply.</source>
        <translation>TorchScript hat keine benannten Dimensionen; %1 lässt sich daher nicht setzen.</translation>
    </message>
    <message>
        <source>If it is a custom one, name its library with --ops-library.</source>
        <translation>Falls er benutzerdefiniert ist, nennen Sie seine Bibliothek beim Start von LayerHeat mit --ops-library.</translation>
    </message>
    <message>
        <source>Input &apos;%1&apos; has the size &apos;%2&apos;, which comes to %3 with those given.</source>
        <translation>Die Eingabe „%1“ hat die Größe „%2“, was mit den angegebenen Größen %3 ergibt.</translation>
    </message>
    <message>
        <source>No NVIDIA driver is installed (libcuda.so.1 was not found).</source>
        <translation>Es ist kein NVIDIA-Treiber installiert (libcuda.so.1 wurde nicht gefunden).</translation>
    </message>
    <message>
        <source>Set LAYERHEAT_CACHE there to a folder that it can write to.</source>
        <translation>Setzen Sie dort LAYERHEAT_CACHE auf einen beschreibbaren Ordner.</translation>
    </message>
    <message>
        <source>The connection to %1 was lost, or the worker there was ended.</source>
        <translation>Die Verbindung zu %1 ist abgebrochen, oder der Worker dort wurde beendet.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; in &apos;%2&apos; is not a size: every size must be a whole number.</source>
        <translation>&apos;%1&apos; in &apos;%2&apos; ist keine Größe: Jede Größe muss eine ganze Zahl sein.</translation>
    </message>
    <message>
        <source>If its 0 stands for any size, give the shape with --input.</source>
        <translation>Falls die 0 für eine beliebige Größe steht, tragen Sie den Shape unter „Eingaben“ ein.</translation>
    </message>
    <message>
        <source>Its weight &apos;%1&apos; is pickled, or in the layout of PyTorch 2.8.</source>
        <translation>Das Gewicht &apos;%1&apos; ist gepickelt oder liegt im Format von PyTorch 2.8 vor.</translation>
    </message>
    <message>
        <source>No input of the model has a known shape with a batch axis.</source>
        <translation>Keine Eingabe des Modells hat einen bekannten Shape mit Batch-Achse.</translation>
    </message>
    <message>
        <source>The model has no named dimensions, so --dim %1 cannot apply.</source>
        <translation>Das Modell hat keine benannten Dimensionen; %1 lässt sich daher nicht setzen.</translation>
    </message>
    <message>
        <source>Check the job&apos;s limits on time and memory, and try again.</source>
        <translation>Prüfen Sie die Zeit- und Speicherlimits des Jobs und versuchen Sie es erneut.</translation>
    </message>
    <message>
        <source>Choose a file inside it, or several, as in FOLDER/*.onnx.</source>
        <translation>Wählen Sie eine Datei darin.</translation>
    </message>
    <message>
        <source>The file is damaged: a stored tensor has a negative size.</source>
        <translation>Die Datei ist beschädigt: Ein gespeicherter Tensor hat eine negative Größe.</translation>
    </message>
    <message>
        <source>Write it as 1x3x224x224, or as NAME=1x3x224x224:float32.</source>
        <translation>Schreiben Sie 1x3x224x224 oder NAME=1x3x224x224:float32.</translation>
    </message>
    <message>
        <source>A message between LayerHeat and its worker was damaged.</source>
        <translation>Eine Nachricht zwischen LayerHeat und seinem Worker war beschädigt.</translation>
    </message>
    <message>
        <source>Free some space there, or set TMPDIR to another folder.</source>
        <translation>Schaffen Sie dort Platz, oder setzen Sie TMPDIR auf einen anderen Ordner.</translation>
    </message>
    <message>
        <source>Input &apos;%1&apos; expects %2, and &apos;%3&apos; is set to %4, so %5 does not fit.</source>
        <translation>Die Eingabe &apos;%1&apos; erwartet %2, und &apos;%3&apos; ist auf %4 gesetzt; %5 passt daher nicht.</translation>
    </message>
    <message>
        <source>The argument &apos;%1&apos; needs a value of type %2, and &apos;%3&apos; is none.</source>
        <translation>Das Argument &apos;%1&apos; braucht einen Wert vom Typ %2, und &apos;%3&apos; ist keiner.</translation>
    </message>
    <message>
        <source>The counts of %1 are %2 (%3), so the totals are lower bounds.</source>
        <translation>Die Zahlen für %1 sind %2 (%3); die Summen sind daher Untergrenzen.</translation>
    </message>
    <message>
        <source>Input &apos;%1&apos; is of type %2, for which no values can be made.</source>
        <translation>Die Eingabe &apos;%1&apos; hat den Typ %2, für den sich keine Werte erzeugen lassen.</translation>
    </message>
    <message>
        <source>It must be built for the LibTorch that LayerHeat uses.</source>
        <translation>Sie muss für das LibTorch gebaut sein, das LayerHeat verwendet.</translation>
    </message>
    <message>
        <source>Its times here need not be those of XNNPACK&apos;s kernels.</source>
        <translation>Seine Zeiten hier müssen nicht denen der XNNPACK-Kernel entsprechen.</translation>
    </message>
    <message>
        <source>Leave the input options out, or open the model itself.</source>
        <translation>Lassen Sie die Eingaben unverändert oder öffnen Sie das Modell selbst.</translation>
    </message>
    <message>
        <source>The argument &apos;%1&apos; was fixed when the model was exported.</source>
        <translation>Das Argument &apos;%1&apos; wurde beim Export des Modells festgelegt.</translation>
    </message>
    <message>
        <source>The launcher %1 ended with status %2 while the worker ran.</source>
        <translation>Der Launcher %1 endete mit Status %2, während der Worker lief.</translation>
    </message>
    <message>
        <source>its input is too small, and would give a negative size</source>
        <translation>seine Eingabe ist zu klein und ergäbe eine negative Größe</translation>
    </message>
    <message>
        <source>CUPTI, which times the kernels, refuses to record (%1).</source>
        <translation>CUPTI, das die Kernel misst, verweigert die Aufzeichnung (%1).</translation>
    </message>
    <message>
        <source>Check the folder, its permissions and the free space.</source>
        <translation>Prüfen Sie den Ordner, seine Berechtigungen und den freien Platz.</translation>
    </message>
    <message>
        <source>No cost rule for %1 (%2), so the totals are lower bounds.</source>
        <translation>Keine Kostenregel für %1 (%2); die Summen sind daher Untergrenzen.</translation>
    </message>
    <message>
        <source>TF32 exists on GPUs only, and this run is on the CPU.</source>
        <translation>TF32 gibt es nur auf GPUs, und dieser Lauf nutzt die CPU.</translation>
    </message>
    <message>
        <source>The largest error is %1, and the largest relative one %2.</source>
        <translation>Der größte Fehler ist %1, der größte relative %2.</translation>
    </message>
    <message>
        <source>The link led to a page: use its download or raw link.</source>
        <translation>Der Link führte zu einer Webseite: Verwenden Sie deren Download- oder Raw-Link.</translation>
    </message>
    <message>
        <source>There is no cuda:%1: the machine has %2, numbered from 0.</source>
        <translation>cuda:%1 gibt es nicht: Der Rechner hat %2, ab 0 gezählt.</translation>
    </message>
    <message>
        <source>A run needs at least %1 of memory, past the limit of %2.</source>
        <translation>Ein Lauf braucht mindestens %1 Speicher, mehr als die Grenze von %2.</translation>
    </message>
    <message>
        <source>CUPTI, which times the kernels, cannot be loaded (%1).</source>
        <translation>CUPTI, das die Kernel misst, lässt sich nicht laden (%1).</translation>
    </message>
    <message>
        <source>Its subgraphs nest deeper than the limit of %1 levels.</source>
        <translation>Die Teilgraphen sind tiefer als die erlaubten %1 Ebenen verschachtelt.</translation>
    </message>
    <message>
        <source>LibTorch needs CUDA %1.%2, and cannot use the driver (%3).</source>
        <translation>LibTorch braucht CUDA %1.%2 und kann den Treiber nicht verwenden (%3).</translation>
    </message>
    <message>
        <source>Name the library that holds them with --ops-library.</source>
        <translation>Nennen Sie deren Bibliothek beim Start von LayerHeat mit --ops-library.</translation>
    </message>
    <message>
        <source>The program calls %1, which cannot run without Python.</source>
        <translation>Das Programm ruft %1 auf, was ohne Python nicht läuft.</translation>
    </message>
    <message>
        <source>A profile on the quiet machine measures them again.</source>
        <translation>Ein Profil auf dem ruhigen Rechner misst sie erneut.</translation>
    </message>
    <message>
        <source>Give its shapes with --input, or leave --batch out.</source>
        <translation>Tragen Sie die Shapes unter „Eingaben“ ein oder leeren Sie die Batchgrößen in den Messeinstellungen.</translation>
    </message>
    <message>
        <source>If the model cannot run in %1, leave --precision out.</source>
        <translation>Falls das Modell nicht in %1 läuft, wählen Sie in den Messeinstellungen die Präzision „Wie in der Datei“.</translation>
    </message>
    <message>
        <source>PyTorch&apos;s int8 modules compute beside float32 only.</source>
        <translation>Die int8-Module von PyTorch rechnen nur zusammen mit float32.</translation>
    </message>
    <message>
        <source>The runs are noisy: nine in ten took between %1 and %2.</source>
        <translation>Die Läufe streuen stark: Neun von zehn dauerten zwischen %1 und %2.</translation>
    </message>
    <message>
        <source>The worker cannot make the folder %1 for the model: %2.</source>
        <translation>Der Worker kann den Ordner %1 für das Modell nicht anlegen: %2.</translation>
    </message>
    <message>
        <source>%1 is a saved analysis, and will not be overwritten.</source>
        <translation>%1 ist eine gespeicherte Analyse und wird nicht überschrieben.</translation>
    </message>
    <message>
        <source>Check that &apos;ssh %1&apos; logs in without asking anything.</source>
        <translation>Prüfen Sie, ob sich &apos;ssh %1&apos; ohne Rückfrage anmeldet.</translation>
    </message>
    <message>
        <source>Check that the temporary folder (TMPDIR) has room.</source>
        <translation>Prüfen Sie, ob im temporären Ordner (TMPDIR) Platz ist.</translation>
    </message>
    <message>
        <source>If it depends on %1, give that with --value %2=NUMBER.</source>
        <translation>Falls es von %1 abhängt, tragen Sie unter „Eingaben“ %2=ZAHL ein.</translation>
    </message>
    <message>
        <source>If it does so on every model, reinstall LayerHeat.</source>
        <translation>Falls das bei jedem Modell geschieht, installieren Sie LayerHeat neu.</translation>
    </message>
    <message>
        <source>Its modules nest deeper than the limit of %1 levels.</source>
        <translation>Die Module sind tiefer als die erlaubten %1 Ebenen verschachtelt.</translation>
    </message>
    <message>
        <source>Name the library that holds it with --ops-library.</source>
        <translation>Nennen Sie deren Bibliothek beim Start von LayerHeat mit --ops-library.</translation>
    </message>
    <message>
        <source>The archive&apos;s entry &apos;%1&apos; expands past the limit of %2.</source>
        <translation>Der Archiveintrag &apos;%1&apos; überschreitet entpackt die Grenze von %2.</translation>
    </message>
    <message>
        <source>a safetensors file: it holds weights, but no graph</source>
        <translation>eine safetensors-Datei: Sie enthält Gewichte, aber keinen Graphen</translation>
    </message>
    <message>
        <source>Export the model again with PyTorch 2.9 or newer.</source>
        <translation>Exportieren Sie das Modell erneut mit PyTorch 2.9 oder neuer.</translation>
    </message>
    <message>
        <source>Save the exported program with torch.export.save.</source>
        <translation>Speichern Sie das exportierte Programm mit torch.export.save.</translation>
    </message>
    <message>
        <source>There are too few runs for a confidence interval.</source>
        <translation>Für ein Konfidenzintervall sind es zu wenige Läufe.</translation>
    </message>
    <message>
        <source>a .pt2 file in the layout of PyTorch 2.7 or older</source>
        <translation>eine .pt2-Datei im Format von PyTorch 2.7 oder älter</translation>
    </message>
    <message>
        <source>End the file&apos;s name in .svg, .pdf, .png or .dot.</source>
        <translation>Der Dateiname muss auf .svg, .pdf, .png oder .dot enden.</translation>
    </message>
    <message>
        <source>Its JSON nests deeper than the limit of %1 levels.</source>
        <translation>Das JSON ist tiefer als die erlaubten %1 Ebenen verschachtelt.</translation>
    </message>
    <message>
        <source>Its calls nest deeper than the limit of %1 levels.</source>
        <translation>Die Aufrufe sind tiefer als die erlaubten %1 Ebenen verschachtelt.</translation>
    </message>
    <message>
        <source>The model&apos;s graph is empty: it has no operators.</source>
        <translation>Der Graph des Modells ist leer: Er hat keine Operatoren.</translation>
    </message>
    <message>
        <source>The module has no methods, so there is no graph.</source>
        <translation>Das Modul hat keine Methoden und daher keinen Graphen.</translation>
    </message>
    <message>
        <source>This saved analysis is incomplete or damaged (%1).</source>
        <translation>Diese gespeicherte Analyse ist unvollständig oder beschädigt (%1).</translation>
    </message>
    <message>
        <source>If it needs real inputs, give them with --data.</source>
        <translation>Falls er echte Eingaben braucht, starten Sie LayerHeat mit --data.</translation>
    </message>
    <message>
        <source>Save the inputs with numpy.save or numpy.savez.</source>
        <translation>Speichern Sie die Eingaben mit numpy.save oder numpy.savez.</translation>
    </message>
    <message>
        <source>The file does not say how many bytes they take.</source>
        <translation>Die Datei gibt nicht an, wie viele Bytes sie belegen.</translation>
    </message>
    <message>
        <source>The launcher %1 ended before the worker answered.</source>
        <translation>Der Launcher %1 endete, bevor der Worker antwortete.</translation>
    </message>
    <message>
        <source>The node &apos;%1&apos; cannot take %2: it expects %3 elements.</source>
        <translation>Der Knoten &apos;%1&apos; kann %2 nicht verarbeiten: Er erwartet %3 Elemente.</translation>
    </message>
    <message>
        <source>This is not an ONNX, TorchScript or .pt2 model.</source>
        <translation>Das ist kein ONNX-, TorchScript- oder .pt2-Modell.</translation>
    </message>
    <message>
        <source>a zip archive, but no TorchScript or .pt2 model</source>
        <translation>ein Zip-Archiv, aber kein TorchScript- oder .pt2-Modell</translation>
    </message>
    <message>
        <source>Copy it again, or save it anew from its model.</source>
        <translation>Kopieren Sie sie erneut oder speichern Sie sie aus ihrem Modell neu.</translation>
    </message>
    <message>
        <source>Layers: %1 the same, %2 changed, %3 added, %4 removed.</source>
        <translation>Layer: %1 gleich, %2 geändert, %3 hinzugefügt, %4 entfernt.</translation>
    </message>
    <message>
        <source>No runtime can run it; export the model again.</source>
        <translation>Keine Runtime kann ihn ausführen; exportieren Sie das Modell erneut.</translation>
    </message>
    <message>
        <source>This is a saved analysis, which cannot be run.</source>
        <translation>Das ist eine gespeicherte Analyse; sie lässt sich nicht ausführen.</translation>
    </message>
    <message>
        <source>Input &apos;%1&apos; of %2 is past the limit of %3 for a run.</source>
        <translation>Die Eingabe &apos;%1&apos; mit %2 überschreitet die Grenze von %3 für einen Lauf.</translation>
    </message>
    <message>
        <source>Something else writes to the worker&apos;s output.</source>
        <translation>Etwas anderes schreibt in die Ausgabe des Workers.</translation>
    </message>
    <message>
        <source>The argument &apos;%1&apos; needs a whole number, not &apos;%2&apos;.</source>
        <translation>Das Argument &apos;%1&apos; braucht eine ganze Zahl, nicht &apos;%2&apos;.</translation>
    </message>
    <message>
        <source>The difference in latency, %1, is within noise.</source>
        <translation>Der Unterschied in der Latenz, %1, liegt im Rauschen.</translation>
    </message>
    <message>
        <source>The graph is incomplete: nothing produces &apos;%1&apos;.</source>
        <translation>Der Graph ist unvollständig: Nichts erzeugt &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>The two were timed with different settings: %1.</source>
        <translation>Die beiden wurden mit verschiedenen Einstellungen gemessen: %1.</translation>
    </message>
    <message>
        <source>Try again; if it recurs, reinstall LayerHeat.</source>
        <translation>Versuchen Sie es erneut; falls es wieder auftritt, installieren Sie LayerHeat neu.</translation>
    </message>
    <message>
        <source>%1 was killed, perhaps because memory ran out.</source>
        <translation>%1 wurde zwangsweise beendet, vielleicht aus Speichermangel.</translation>
    </message>
    <message>
        <source>Check that it is installed, and on the PATH.</source>
        <translation>Prüfen Sie, ob es installiert ist und im PATH liegt.</translation>
    </message>
    <message>
        <source>Input &apos;%1&apos; has the shape %2, but --value gives %3.</source>
        <translation>Die Eingabe &apos;%1&apos; hat den Shape %2, der angegebene Wert aber %3.</translation>
    </message>
    <message>
        <source>The graph has a cycle: &apos;%1&apos; depends on itself.</source>
        <translation>Der Graph hat einen Zyklus: &apos;%1&apos; hängt von sich selbst ab.</translation>
    </message>
    <message>
        <source>The graph has more than the limit of %1 nodes.</source>
        <translation>Der Graph hat mehr als die erlaubten %1 Knoten.</translation>
    </message>
    <message>
        <source>Try again, with smaller inputs if it recurs.</source>
        <translation>Versuchen Sie es erneut, notfalls mit kleineren Eingaben.</translation>
    </message>
    <message>
        <source>Use smaller inputs, or close other programs.</source>
        <translation>Verwenden Sie kleinere Eingaben oder schließen Sie andere Programme.</translation>
    </message>
    <message>
        <source>Write a value as 16000, 0.5, true or [1, 2].</source>
        <translation>Schreiben Sie einen Wert als 16000, 0.5, true oder [1, 2].</translation>
    </message>
    <message>
        <source>An ONNX model has one graph and no methods.</source>
        <translation>Ein ONNX-Modell hat einen Graphen und keine Methoden.</translation>
    </message>
    <message>
        <source>Close other programs, or ask for more runs.</source>
        <translation>Schließen Sie andere Programme.</translation>
    </message>
    <message>
        <source>The model does not run on generated inputs.</source>
        <translation>Das Modell läuft nicht mit generierten Eingaben.</translation>
    </message>
    <message>
        <source>The model was optimized for mobile devices.</source>
        <translation>Das Modell wurde für Mobilgeräte optimiert.</translation>
    </message>
    <message>
        <source>There is not enough memory for the picture.</source>
        <translation>Für das Bild reicht der Speicher nicht.</translation>
    </message>
    <message>
        <source>a GGUF file: it holds weights, but no graph</source>
        <translation>eine GGUF-Datei: Sie enthält Gewichte, aber keinen Graphen</translation>
    </message>
    <message>
        <source>%1 is an input, and will not be overwritten.</source>
        <translation>%1 ist eine Eingabedatei und wird nicht überschrieben.</translation>
    </message>
    <message>
        <source>%1 is one shape too many: the model has %2 (%3).</source>
        <translation>%1 ist ein Shape zu viel: Das Modell hat %2 (%3).</translation>
    </message>
    <message>
        <source>Check nvidia-smi and CUDA_VISIBLE_DEVICES.</source>
        <translation>Prüfen Sie nvidia-smi und CUDA_VISIBLE_DEVICES.</translation>
    </message>
    <message>
        <source>Export it again with PyTorch 2.9 or newer.</source>
        <translation>Exportieren Sie das Modell erneut mit PyTorch 2.9 oder neuer.</translation>
    </message>
    <message>
        <source>Export the model with its weights to tell.</source>
        <translation>Exportieren Sie das Modell mit seinen Gewichten, um es zu klären.</translation>
    </message>
    <message>
        <source>Export the original model to ONNX or .pt2.</source>
        <translation>Exportieren Sie das ursprüngliche Modell nach ONNX oder .pt2.</translation>
    </message>
    <message>
        <source>No node reads %1; the total includes them: %2.</source>
        <translation>Von keinem Knoten gelesen, aber in der Summe enthalten: %1 (%2).</translation>
    </message>
    <message>
        <source>Open the .onnx file that it was made from.</source>
        <translation>Öffnen Sie die .onnx-Datei, aus der es erzeugt wurde.</translation>
    </message>
    <message>
        <source>Save the arrays under the inputs&apos; names: %1.</source>
        <translation>Speichern Sie die Arrays unter den Namen der Eingaben: %1.</translation>
    </message>
    <message>
        <source>The %1 worker gave the wrong kind of answer.</source>
        <translation>Der Worker %1 hat eine falsche Art von Antwort gegeben.</translation>
    </message>
    <message>
        <source>The argument &apos;%1&apos; is of type %2, not a tensor.</source>
        <translation>Das Argument &apos;%1&apos; hat den Typ %2 und ist kein Tensor.</translation>
    </message>
    <message>
        <source>The runtime left %1 on the CPU, for %2 in all.</source>
        <translation>Die Runtime hat %1 auf der CPU belassen, insgesamt %2.</translation>
    </message>
    <message>
        <source>Use a smaller --warmup, or smaller inputs.</source>
        <translation>Verkürzen Sie das Warm-up in den Messeinstellungen oder verwenden Sie kleinere Eingaben.</translation>
    </message>
    <message>
        <source>Choose an ONNX, TorchScript or .pt2 file.</source>
        <translation>Wählen Sie eine ONNX-, TorchScript- oder .pt2-Datei.</translation>
    </message>
    <message>
        <source>Expected a LayerHeat message, but got &apos;%1&apos;.</source>
        <translation>Erwartet war eine LayerHeat-Nachricht, empfangen wurde &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>ONNX Runtime&apos;s profile could not be read.</source>
        <translation>Das Profil von ONNX Runtime ließ sich nicht lesen.</translation>
    </message>
    <message>
        <source>Open the .pt2 file that it was made from.</source>
        <translation>Öffnen Sie die .pt2-Datei, aus der es erzeugt wurde.</translation>
    </message>
    <message>
        <source>Set up again with LAYERHEAT_CUDA=1 ./run.</source>
        <translation>Richten Sie LayerHeat mit LAYERHEAT_CUDA=1 ./run neu ein.</translation>
    </message>
    <message>
        <source>The array &apos;%1&apos; does not hold plain numbers.</source>
        <translation>Das Array „%1“ enthält keine einfachen Zahlen.</translation>
    </message>
    <message>
        <source>The file gives no shape for the input &apos;%1&apos;.</source>
        <translation>Die Datei nennt keinen Shape für die Eingabe &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>The launcher %1 ended while the worker ran.</source>
        <translation>Der Launcher %1 endete, während der Worker lief.</translation>
    </message>
    <message>
        <source>This program can be counted, but not run.</source>
        <translation>Dieses Programm lässt sich zählen, aber nicht ausführen.</translation>
    </message>
    <message>
        <source>a model in ONNX Runtime&apos;s own .ort format</source>
        <translation>ein Modell im .ort-Format von ONNX Runtime</translation>
    </message>
    <message>
        <source>it nests deeper than the limit of %1 levels</source>
        <translation>sie ist tiefer als die erlaubten %1 Ebenen verschachtelt</translation>
    </message>
    <message>
        <source>Export it again with the value you want.</source>
        <translation>Exportieren Sie es erneut mit dem gewünschten Wert.</translation>
    </message>
    <message>
        <source>The array&apos;s type %1 is not a plain number.</source>
        <translation>Der Typ %1 des Arrays ist kein einfacher Zahlentyp.</translation>
    </message>
    <message>
        <source>The operator library cannot be loaded: %1.</source>
        <translation>Die Operatorbibliothek lässt sich nicht laden: %1.</translation>
    </message>
    <message>
        <source>The worker cannot store the model in %1: %2.</source>
        <translation>Der Worker kann das Modell nicht in %1 ablegen: %2.</translation>
    </message>
    <message>
        <source>Give %1 (a shape is written 1x3x224x224).</source>
        <translation>Tragen Sie unter „Eingaben“ %1 ein (ein Shape wird 1x3x224x224 geschrieben).</translation>
    </message>
    <message>
        <source>It takes an argument that is no tensor.</source>
        <translation>Es nimmt ein Argument, das kein Tensor ist.</translation>
    </message>
    <message>
        <source>Name a libcupti.so.%1 in LAYERHEAT_CUPTI.</source>
        <translation>Geben Sie in LAYERHEAT_CUPTI eine libcupti.so.%1 an.</translation>
    </message>
    <message>
        <source>Save the data to a file, and open that.</source>
        <translation>Speichern Sie die Daten in einer Datei und öffnen Sie diese.</translation>
    </message>
    <message>
        <source>The archive is incomplete or damaged: %1.</source>
        <translation>Das Archiv ist unvollständig oder beschädigt: %1.</translation>
    </message>
    <message>
        <source>This worker does not take that request.</source>
        <translation>Dieser Worker nimmt diese Anfrage nicht an.</translation>
    </message>
    <message>
        <source>a Git LFS pointer, not the model itself</source>
        <translation>ein Git-LFS-Zeiger, nicht das Modell selbst</translation>
    </message>
    <message>
        <source>%1 takes NAME=VALUE, and &apos;%2&apos; has no name.</source>
        <translation>%1 erwartet NAME=WERT, und &apos;%2&apos; hat keinen Namen.</translation>
    </message>
    <message>
        <source>Give real ones with --data or --value.</source>
        <translation>Tragen Sie echte Werte unter „Eingaben“ ein oder starten Sie LayerHeat mit --data.</translation>
    </message>
    <message>
        <source>The inputs differ: A has %1, and B has %2.</source>
        <translation>Die Eingaben unterscheiden sich: A hat %1, B hat %2.</translation>
    </message>
    <message>
        <source>The model can be counted, but not run.</source>
        <translation>Das Modell lässt sich zählen, aber nicht ausführen.</translation>
    </message>
    <message>
        <source>The worker&apos;s graph contradicts itself.</source>
        <translation>Der Graph des Workers ist widersprüchlich.</translation>
    </message>
    <message>
        <source>Use a smaller batch or smaller inputs.</source>
        <translation>Verwenden Sie einen kleineren Batch oder kleinere Eingaben.</translation>
    </message>
    <message>
        <source>a count or an id is not a whole number</source>
        <translation>eine Anzahl oder ID ist keine ganze Zahl</translation>
    </message>
    <message>
        <source>a loop&apos;s results do not fit its states</source>
        <translation>die Ergebnisse einer Schleife passen nicht zu ihren Zuständen</translation>
    </message>
    <message>
        <source>its position lies outside the sequence</source>
        <translation>seine Position liegt außerhalb der Sequenz</translation>
    </message>
    <message>
        <source>Give one, as in --input %1=1x3x224x224.</source>
        <translation>Tragen Sie unter „Eingaben“ einen ein, etwa %1=1x3x224x224.</translation>
    </message>
    <message>
        <source>Graphviz could not lay out the graph.</source>
        <translation>Graphviz konnte den Graphen nicht anordnen.</translation>
    </message>
    <message>
        <source>Sizes that nobody set were assumed: %1.</source>
        <translation>Für nicht gesetzte Größen wurde angenommen: %1.</translation>
    </message>
    <message>
        <source>Unpack it, and open the model inside.</source>
        <translation>Entpacken Sie es und öffnen Sie das Modell darin.</translation>
    </message>
    <message>
        <source>No temporary folder could be made: %1.</source>
        <translation>Es konnte kein temporärer Ordner angelegt werden: %1.</translation>
    </message>
    <message>
        <source>its input is smaller than its border</source>
        <translation>seine Eingabe ist kleiner als sein Rand</translation>
    </message>
    <message>
        <source>Save it with PyTorch %1.%2 or older.</source>
        <translation>Speichern Sie sie mit PyTorch %1.%2 oder älter.</translation>
    </message>
    <message>
        <source>a union is empty</source>
        <translation>eine Union ist leer</translation>
    </message>
    <message>
        <source>the operator %1</source>
        <translation>den Operator %1</translation>
    </message>
    <message>
        <source>weights %1 → %2</source>
        <translation>Gewichte %1 → %2</translation>
    </message>
    <message>
        <source>kernel %1 → %2</source>
        <translation>Kernel %1 → %2</translation>
    </message>
    <message>
        <source>output %1 → %2</source>
        <translation>Ausgabe %1 → %2</translation>
    </message>
    <message>
        <source>params %1 → %2</source>
        <translation>Parameter %1 → %2</translation>
    </message>
    <message>
        <source>stride %1 → %2</source>
        <translation>Stride %1 → %2</translation>
    </message>
    <message>
        <source>window %1 → %2</source>
        <translation>Fenster %1 → %2</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has more than the limit of %2 axes.</source>
        <translation>&apos;%1&apos; hat mehr als die erlaubten %2 Achsen.</translation>
    </message>
    <message>
        <source>If only this file is left, load it with torch.export.load in the PyTorch that wrote it, and save it with torch.onnx.export(program, dynamo=True).</source>
        <translation>Ist nur noch diese Datei vorhanden, laden Sie sie mit torch.export.load in dem PyTorch, das sie geschrieben hat, und speichern Sie sie mit torch.onnx.export(program, dynamo=True).</translation>
    </message>
    <message>
        <source>Load it with torch.package.PackageImporter(path).load_pickle, and save the model with torch.export.save or torch.jit.trace(model, example).save.</source>
        <translation>Laden Sie es mit torch.package.PackageImporter(path).load_pickle, und speichern Sie das Modell mit torch.export.save oder torch.jit.trace(model, example).save.</translation>
    </message>
    <message>
        <source>The file does not show whether the weights that no node reads (%1) are tied to others, so params leave them out and are a lower bound.</source>
        <translation>Die Datei zeigt nicht, ob die Gewichte, die kein Knoten liest (%1), mit anderen geteilt sind; die Parameter lassen sie daher aus und sind eine Untergrenze.</translation>
    </message>
    <message>
        <source>The code has an autocast block, which is not applied here, so types, bytes and times are those without it.</source>
        <translation>Der Code hat einen Autocast-Block, der hier nicht angewendet wird; Typen, Bytes und Zeiten gelten daher ohne ihn.</translation>
    </message>
    <message>
        <source>Of the %1 quantized layers, %2 ran in floating point, because the runtime fused no integer kernel there: %3.</source>
        <translation>Von den %1 quantisierten Layern liefen %2 in Gleitkomma, weil die Runtime dort keinen Ganzzahl-Kernel fusioniert hat: %3.</translation>
    </message>
    <message>
        <source>The model takes another path each time it runs, so its nodes cannot be timed after a sweep.</source>
        <translation>Das Modell nimmt bei jedem Lauf einen anderen Weg, daher lassen sich seine Knoten nach einer Reihe von Batchgrößen nicht messen.</translation>
    </message>
    <message>
        <source>The device&apos;s peak in %1 could not be measured, so the nodes that use it have no bound.</source>
        <translation>Die Spitzenleistung des Geräts in %1 ließ sich nicht messen, daher haben die Knoten, die darin rechnen, keine Grenze.</translation>
    </message>
    <message>
        <source>The operator %1 has no kernel for the CPU, so shapes after it are unknown.</source>
        <translation>Der Operator %1 hat keinen Kernel für die CPU, daher sind die Shapes danach unbekannt.</translation>
    </message>
    <message>
        <source>This GPU has no TF32, or has it switched off, so the model ran in fp32.</source>
        <translation>Diese GPU hat kein TF32, oder es ist abgeschaltet; das Modell lief daher in fp32.</translation>
    </message>
    <message>
        <source>The verdict compares turn with turn, so trust it over the two medians.</source>
        <translation>Das Urteil vergleicht Runde mit Runde und ist daher verlässlicher als die beiden Mediane.</translation>
    </message>
    <message>
        <source>The archive expands to %1, past the limit of %2 and %3 times its own size.</source>
        <translation>Das Archiv wächst entpackt auf %1, über die Grenze von %2 und das %3-Fache seiner Größe.</translation>
    </message>
    <message>
        <source>The model&apos;s code mixes tensors on the CPU with those on the GPU: %1.</source>
        <translation>Der Code des Modells mischt Tensoren auf der CPU mit solchen auf der GPU: %1.</translation>
    </message>
    <message>
        <source>If the model is just that slow, set LAYERHEAT_TIME_LIMIT to more.</source>
        <translation>Wenn das Modell wirklich so langsam ist, erhöhen Sie LAYERHEAT_TIME_LIMIT.</translation>
    </message>
    <message>
        <source>With --device cpu another LibTorch runs it, which may be newer.</source>
        <translation>Mit der CPU unter „Gerät“ führt ein anderes LibTorch die Datei aus, das neuer sein kann.</translation>
    </message>
    <message>
        <source>Use smaller inputs, or set LAYERHEAT_MEMORY_LIMIT to more MiB.</source>
        <translation>Verwenden Sie kleinere Eingaben, oder erhöhen Sie LAYERHEAT_MEMORY_LIMIT (in MiB).</translation>
    </message>
    <message>
        <source>%1 lacks a kernel of this model for the compute capability of %2.</source>
        <translation>%1 fehlt ein Kernel dieses Modells für die Compute Capability von %2.</translation>
    </message>
    <message>
        <source>No output is a tensor of numbers, so none can be compared.</source>
        <translation>Keine Ausgabe ist ein Tensor aus Zahlen; daher lässt sich keine vergleichen.</translation>
    </message>
    <message>
        <source>ONNX Runtime has no GPU kernel for any node of this model.</source>
        <translation>ONNX Runtime hat für keinen Knoten dieses Modells einen GPU-Kernel.</translation>
    </message>
    <message>
        <source>%1 has no kernels for %2, whose compute capability is %3.</source>
        <translation>%1 hat keine Kernel für %2 mit der Compute Capability %3.</translation>
    </message>
    <message>
        <source>Export it with a lower opset, or update LayerHeat.</source>
        <translation>Exportieren Sie es mit einem niedrigeren Opset oder aktualisieren Sie LayerHeat.</translation>
    </message>
    <message>
        <source>Export the models with their scores as outputs.</source>
        <translation>Exportieren Sie die Modelle mit ihren Scores als Ausgaben.</translation>
    </message>
    <message>
        <source>End the other programs that nvidia-smi lists.</source>
        <translation>Beenden Sie die anderen Programme, die nvidia-smi auflistet.</translation>
    </message>
    <message>
        <source>Shapes that depend on data come from one run.</source>
        <translation>Formen, die von Daten abhängen, stammen aus einem Lauf.</translation>
    </message>
    <message>
        <source>A trace needs timings, and there are none.</source>
        <translation>Ein Trace braucht Zeiten, und es gibt keine.</translation>
    </message>
    <message>
        <source>it is a tensor of numbers on one side only</source>
        <translation>sie ist nur auf einer Seite ein Tensor aus Zahlen</translation>
    </message>
    <message>
        <source>a form of an operator that the file calls</source>
        <translation>eine Form eines Operators, den die Datei aufruft,</translation>
    </message>
    <message>
        <source>%1 took longer than the limit of %2 seconds.</source>
        <translation>%1 hat länger gebraucht als die erlaubten %2 Sekunden.</translation>
    </message>
    <message>
        <source>A tensor has %1 axes, past the limit of %2.</source>
        <translation>Ein Tensor hat %1 Achsen; erlaubt sind %2.</translation>
    </message>
    <message>
        <source>The file is too new for %1, which lacks %2.</source>
        <translation>Die Datei ist zu neu für %1, das %2 nicht kennt.</translation>
    </message>
    <message>
        <source>%1 took more memory than the limit of %2.</source>
        <translation>%1 hat mehr Speicher belegt als die erlaubten %2.</translation>
    </message>
    <message>
        <source>The NVIDIA driver (%1) is too old for %2.</source>
        <translation>Der NVIDIA-Treiber (%1) ist zu alt für %2.</translation>
    </message>
    <message>
        <source>Trace or export the model to keep it.</source>
        <translation>Tracen oder exportieren Sie das Modell, um ihn zu behalten.</translation>
    </message>
    <message>
        <source>Write one with --save FILE.layerheat.</source>
        <translation>Schreiben Sie eine mit Datei &gt; Analyse speichern.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is too large to count in 64 bits.</source>
        <translation>&apos;%1&apos; ist zu groß, um in 64 Bit gezählt zu werden.</translation>
    </message>
    <message>
        <source>Choose other sizes, or export again.</source>
        <translation>Wählen Sie andere Größen oder exportieren Sie erneut.</translation>
    </message>
    <message>
        <source>Close some groups, or lower --depth.</source>
        <translation>Klappen Sie einige Module zu.</translation>
    </message>
    <message>
        <source>Give it, as in --input %1=1x3x224x224.</source>
        <translation>Tragen Sie ihn unter „Eingaben“ ein, etwa %1=1x3x224x224.</translation>
    </message>
    <message>
        <source>Input &apos;%1&apos; expects %2 axes, %3, but %4 has %5.</source>
        <translation>Die Eingabe &apos;%1&apos; erwartet %2 Achsen (%3), aber %4 hat %5.</translation>
    </message>
    <message>
        <source>Name its library with --ops-library.</source>
        <translation>Nennen Sie seine Bibliothek beim Start von LayerHeat mit --ops-library.</translation>
    </message>
    <message>
        <source>ONNX Runtime cannot run the model: %1.</source>
        <translation>ONNX Runtime kann das Modell nicht ausführen: %1.</translation>
    </message>
    <message>
        <source>Pass it with --data, beside a model.</source>
        <translation>Übergeben Sie es beim Start von LayerHeat mit --data, zusammen mit einem Modell.</translation>
    </message>
    <message>
        <source>The layout does not match the graph.</source>
        <translation>Das Layout passt nicht zum Graphen.</translation>
    </message>
    <message>
        <source>The profiler saw no work on the GPU.</source>
        <translation>Der Profiler hat auf der GPU keine Arbeit gesehen.</translation>
    </message>
    <message>
        <source>it has no axis %1 in a tensor of rank %2</source>
        <translation>ein Tensor vom Rang %2 hat keine Achse %1</translation>
    </message>
    <message>
        <source>its input is smaller than its window</source>
        <translation>seine Eingabe ist kleiner als sein Fenster</translation>
    </message>
    <message>
        <source>Leave --precision out, or use fp32.</source>
        <translation>Wählen Sie in den Messeinstellungen die Präzision „Wie in der Datei“ oder fp32.</translation>
    </message>
    <message>
        <source>Please report this, with the model.</source>
        <translation>Bitte melden Sie das, zusammen mit dem Modell.</translation>
    </message>
    <message>
        <source>The NVIDIA driver does not start: %1.</source>
        <translation>Der NVIDIA-Treiber startet nicht: %1.</translation>
    </message>
    <message>
        <source>The activations have no statistics.</source>
        <translation>Für die Aktivierungen gibt es keine Statistik.</translation>
    </message>
    <message>
        <source>The array is incomplete or damaged.</source>
        <translation>Das Array ist unvollständig oder beschädigt.</translation>
    </message>
    <message>
        <source>The shape of input &apos;%1&apos; is not known.</source>
        <translation>Der Shape der Eingabe &apos;%1&apos; ist unbekannt.</translation>
    </message>
    <message>
        <source>The weights&apos; file &apos;%1&apos; is incomplete.</source>
        <translation>Die Gewichtsdatei &apos;%1&apos; ist unvollständig.</translation>
    </message>
    <message>
        <source>Write it as .svg, or lower --depth.</source>
        <translation>Speichern Sie es als .svg oder klappen Sie einige Module zu.</translation>
    </message>
    <message>
        <source>a JSON report, not a saved analysis</source>
        <translation>ein JSON-Bericht, keine gespeicherte Analyse</translation>
    </message>
    <message>
        <source>its statistics do not fit its graph</source>
        <translation>ihre Statistik passt nicht zu ihrem Graphen</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a batch size from 1 to %2.</source>
        <translation>&apos;%1&apos; ist keine Batchgröße von 1 bis %2.</translation>
    </message>
    <message>
        <source>Check the inputs&apos; sizes and types.</source>
        <translation>Prüfen Sie Größen und Typen der Eingaben.</translation>
    </message>
    <message>
        <source>Give one for all, or one for each.</source>
        <translation>Geben Sie eine Zahl für alle Elemente an oder eine für jedes.</translation>
    </message>
    <message>
        <source>It has an argument of the kind &apos;%1&apos;.</source>
        <translation>Es hat ein Argument der Art &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>No library provides the operator %1.</source>
        <translation>Keine Bibliothek stellt den Operator %1 bereit.</translation>
    </message>
    <message>
        <source>Save floats, integers or booleans.</source>
        <translation>Speichern Sie Gleitkommazahlen, Ganzzahlen oder Wahrheitswerte.</translation>
    </message>
    <message>
        <source>The archive holds no NumPy arrays.</source>
        <translation>Das Archiv enthält keine NumPy-Arrays.</translation>
    </message>
    <message>
        <source>The first layer that diverges is %1.</source>
        <translation>Der erste abweichende Layer ist %1.</translation>
    </message>
    <message>
        <source>The records cannot be written to %1.</source>
        <translation>Die Aufzeichnungen lassen sich nicht nach %1 schreiben.</translation>
    </message>
    <message>
        <source>To measure here, use --device cpu.</source>
        <translation>Um hier zu messen, wählen Sie unter „Gerät“ die CPU.</translation>
    </message>
    <message>
        <source>a Python pickle: it holds no graph</source>
        <translation>ein Python-Pickle: Es enthält keinen Graphen</translation>
    </message>
    <message>
        <source>A profile runs on generated ones.</source>
        <translation>Ein Profil läuft mit erzeugten Gewichten.</translation>
    </message>
    <message>
        <source>Save the inputs with numpy.savez.</source>
        <translation>Speichern Sie die Eingaben mit numpy.savez.</translation>
    </message>
    <message>
        <source>Script or trace the model itself.</source>
        <translation>Wenden Sie script oder trace auf das Modell selbst an.</translation>
    </message>
    <message>
        <source>The output %1 cannot be compared: %2.</source>
        <translation>Die Ausgabe %1 lässt sich nicht vergleichen: %2.</translation>
    </message>
    <message>
        <source>The picture is too large for PNG.</source>
        <translation>Das Bild ist zu groß für PNG.</translation>
    </message>
    <message>
        <source>Convert it to ONNX with tf2onnx.</source>
        <translation>Konvertieren Sie das Modell mit tf2onnx nach ONNX.</translation>
    </message>
    <message>
        <source>ONNX Runtime cannot be loaded: %1.</source>
        <translation>ONNX Runtime lässt sich nicht laden: %1.</translation>
    </message>
    <message>
        <source>PyTorch has no tensors of type %1.</source>
        <translation>PyTorch hat keine Tensoren vom Typ %1.</translation>
    </message>
    <message>
        <source>Some input sizes were assumed: %1.</source>
        <translation>Einige Eingabegrößen wurden angenommen: %1.</translation>
    </message>
    <message>
        <source>The weights&apos; file &apos;%1&apos; is missing.</source>
        <translation>Die Gewichtsdatei &apos;%1&apos; fehlt.</translation>
    </message>
    <message>
        <source>it expects %L1 input channels, not %L2</source>
        <translation>er erwartet %1 Eingangskanäle, nicht %2</translation>
    </message>
    <message>
        <source>its timings do not fit its graph</source>
        <translation>ihre Zeiten passen nicht zu ihrem Graphen</translation>
    </message>
    <message>
        <source>Ask for fewer runs with --runs.</source>
        <translation>Verringern Sie die Zahl der Läufe in den Messeinstellungen.</translation>
    </message>
    <message>
        <source>Check its name and permissions.</source>
        <translation>Prüfen Sie Namen und Berechtigungen.</translation>
    </message>
    <message>
        <source>Give whole shapes with --input.</source>
        <translation>Tragen Sie vollständige Shapes unter „Eingaben“ ein.</translation>
    </message>
    <message>
        <source>Input &apos;%1&apos; is %2 in the file, not %3.</source>
        <translation>Die Eingabe &apos;%1&apos; ist in der Datei %2, nicht %3.</translation>
    </message>
    <message>
        <source>Input &apos;%1&apos; is %2, but its data is %3.</source>
        <translation>Die Eingabe &apos;%1&apos; ist %2, ihre Daten sind aber %3.</translation>
    </message>
    <message>
        <source>No worker could be reached on %1.</source>
        <translation>Auf %1 war kein Worker erreichbar.</translation>
    </message>
    <message>
        <source>Set them with --input or --dim.</source>
        <translation>Setzen Sie sie unter „Eingaben“.</translation>
    </message>
    <message>
        <source>The NVIDIA driver finds no GPU.</source>
        <translation>Der NVIDIA-Treiber findet keine GPU.</translation>
    </message>
    <message>
        <source>The model refused its inputs: %1.</source>
        <translation>Das Modell hat seine Eingaben abgelehnt: %1.</translation>
    </message>
    <message>
        <source>Which branch runs is not known.</source>
        <translation>Welcher Zweig läuft, ist unbekannt.</translation>
    </message>
    <message>
        <source>Any real image costs far more.</source>
        <translation>Jedes echte Bild kostet weit mehr.</translation>
    </message>
    <message>
        <source>Save it again with numpy.save.</source>
        <translation>Speichern Sie es erneut mit numpy.save.</translation>
    </message>
    <message>
        <source>The machine ran out of memory.</source>
        <translation>Dem Rechner ist der Speicher ausgegangen.</translation>
    </message>
    <message>
        <source>The model has no dimension &apos;%1&apos;.</source>
        <translation>Das Modell hat keine Dimension &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>The temporary folder %1 is full.</source>
        <translation>Der temporäre Ordner %1 ist voll.</translation>
    </message>
    <message>
        <source>Use auto, cpu, cuda or cuda:N.</source>
        <translation>Verwenden Sie auto, cpu, cuda oder cuda:N.</translation>
    </message>
    <message>
        <source>Use the same release for both.</source>
        <translation>Verwenden Sie auf beiden Seiten dieselbe Version.</translation>
    </message>
    <message>
        <source>has a quote that is not closed</source>
        <translation>hat ein nicht geschlossenes Anführungszeichen</translation>
    </message>
    <message>
        <source>it needs a scale for each axis</source>
        <translation>er braucht einen Faktor für jede Achse</translation>
    </message>
    <message>
        <source>it needs an end for each start</source>
        <translation>er braucht ein Ende zu jedem Anfang</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not the hash of a file.</source>
        <translation>&apos;%1&apos; ist kein Hash einer Datei.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not the name of a host.</source>
        <translation>&apos;%1&apos; ist kein Hostname.</translation>
    </message>
    <message>
        <source>It needs custom operators (%1).</source>
        <translation>Das Modell braucht benutzerdefinierte Operatoren (%1).</translation>
    </message>
    <message>
        <source>The worker under the launcher</source>
        <translation>Der Worker unter dem Launcher</translation>
    </message>
    <message>
        <source>This %1 was built without CUDA.</source>
        <translation>Dieses %1 wurde ohne CUDA gebaut.</translation>
    </message>
    <message>
        <source>This is no .npy or .npz file.</source>
        <translation>Das ist keine .npy- oder .npz-Datei.</translation>
    </message>
    <message>
        <source>an HDF5 file, as Keras writes</source>
        <translation>eine HDF5-Datei, wie Keras sie schreibt</translation>
    </message>
    <message>
        <source>an HTML web page, not a model</source>
        <translation>eine HTML-Seite, kein Modell</translation>
    </message>
    <message>
        <source>Download or export it again.</source>
        <translation>Laden Sie die Datei erneut herunter oder exportieren Sie sie neu.</translation>
    </message>
    <message>
        <source>Save it without compression.</source>
        <translation>Speichern Sie es ohne Kompression.</translation>
    </message>
    <message>
        <source>Shapes after it are unknown.</source>
        <translation>Die Shapes danach sind unbekannt.</translation>
    </message>
    <message>
        <source>The %1 node &apos;%2&apos; cannot take %3: %4.</source>
        <translation>Der %1-Knoten &apos;%2&apos; kann %3 nicht verarbeiten: %4.</translation>
    </message>
    <message>
        <source>The module has no method &apos;%1&apos;.</source>
        <translation>Das Modul hat keine Methode &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>Write it as &apos;srun --gpus=1&apos;.</source>
        <translation>Schreiben Sie ihn wie &apos;srun --gpus=1&apos;.</translation>
    </message>
    <message>
        <source>its graph contradicts itself</source>
        <translation>ihr Graph ist widersprüchlich</translation>
    </message>
    <message>
        <source>its text breaks off at byte %1</source>
        <translation>ihr Text bricht bei Byte %1 ab</translation>
    </message>
    <message>
        <source>%1 changed while it was sent.</source>
        <translation>%1 hat sich während der Übertragung geändert.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; names no picture format.</source>
        <translation>&apos;%1&apos; nennt kein Bildformat.</translation>
    </message>
    <message>
        <source>A batch of %1 has no figures.</source>
        <translation>Für einen Batch von %1 gibt es keine Werte.</translation>
    </message>
    <message>
        <source>Call eval() before tracing.</source>
        <translation>Rufen Sie vor dem Tracing eval() auf.</translation>
    </message>
    <message>
        <source>Choose one with --method: %1.</source>
        <translation>Wählen Sie beim Start von LayerHeat eine mit --method: %1.</translation>
    </message>
    <message>
        <source>Export a part of the model.</source>
        <translation>Exportieren Sie einen Teil des Modells.</translation>
    </message>
    <message>
        <source>Export it with its weights.</source>
        <translation>Exportieren Sie es mit seinen Gewichten.</translation>
    </message>
    <message>
        <source>Give real ones with --data.</source>
        <translation>Starten Sie LayerHeat mit --data, um echte zu übergeben.</translation>
    </message>
    <message>
        <source>It needs a custom class (%1).</source>
        <translation>Das Modell braucht eine benutzerdefinierte Klasse (%1).</translation>
    </message>
    <message>
        <source>Profile the model on a GPU.</source>
        <translation>Messen Sie das Modell auf einer GPU.</translation>
    </message>
    <message>
        <source>The file has no program &apos;%1&apos;.</source>
        <translation>Die Datei hat kein Programm &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>The file is too new for %1: %2.</source>
        <translation>Die Datei ist zu neu für %1: %2.</translation>
    </message>
    <message>
        <source>The machine&apos;s speed varied.</source>
        <translation>Die Geschwindigkeit des Rechners schwankte.</translation>
    </message>
    <message>
        <source>This is a pipe or a device.</source>
        <translation>Das ist eine Pipe oder ein Gerät.</translation>
    </message>
    <message>
        <source>%1 is not CUPTI: it has no %2.</source>
        <translation>%1 ist nicht CUPTI: %2 fehlt.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not an element type.</source>
        <translation>&apos;%1&apos; ist kein Elementtyp.</translation>
    </message>
    <message>
        <source>Download or save it again.</source>
        <translation>Laden Sie die Datei erneut herunter oder speichern Sie sie neu.</translation>
    </message>
    <message>
        <source>Give both the same shapes.</source>
        <translation>Geben Sie beiden dieselben Shapes.</translation>
    </message>
    <message>
        <source>LibTorch cannot load it: %1.</source>
        <translation>LibTorch kann die Datei nicht laden: %1.</translation>
    </message>
    <message>
        <source>Open its model, %1, instead.</source>
        <translation>Öffnen Sie stattdessen ihr Modell, %1.</translation>
    </message>
    <message>
        <source>The file cannot be read: %1.</source>
        <translation>Die Datei lässt sich nicht lesen: %1.</translation>
    </message>
    <message>
        <source>The model has no input &apos;%1&apos;.</source>
        <translation>Das Modell hat keine Eingabe &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>Write it as --dim batch=8.</source>
        <translation>Schreiben Sie etwa batch=8.</translation>
    </message>
    <message>
        <source>Write the sizes as 1,8,32.</source>
        <translation>Schreiben Sie die Größen als 1,8,32.</translation>
    </message>
    <message>
        <source>it is no tensor of numbers</source>
        <translation>sie ist kein Tensor aus Zahlen</translation>
    </message>
    <message>
        <source>Move it beside the model.</source>
        <translation>Verschieben Sie sie neben das Modell.</translation>
    </message>
    <message>
        <source>The %1 node cannot take %2: %3.</source>
        <translation>Der %1-Knoten kann %2 nicht verarbeiten: %3.</translation>
    </message>
    <message>
        <source>The 99% interval is %1 to %2.</source>
        <translation>Das 99-%-Intervall reicht von %1 bis %2.</translation>
    </message>
    <message>
        <source>a NumPy archive of arrays</source>
        <translation>ein NumPy-Archiv mit Arrays</translation>
    </message>
    <message>
        <source>%1 could not be started: %2.</source>
        <translation>%1 ließ sich nicht starten: %2.</translation>
    </message>
    <message>
        <source>%1 could not be written: %2.</source>
        <translation>%1 ließ sich nicht schreiben: %2.</translation>
    </message>
    <message>
        <source>%1 did not answer in time.</source>
        <translation>%1 hat nicht rechtzeitig geantwortet.</translation>
    </message>
    <message>
        <source>A size is missing in &apos;%1&apos;.</source>
        <translation>In &apos;%1&apos; fehlt eine Größe.</translation>
    </message>
    <message>
        <source>Check LAYERHEAT_RECORDS.</source>
        <translation>Prüfen Sie LAYERHEAT_RECORDS.</translation>
    </message>
    <message>
        <source>Give it with --value %1=….</source>
        <translation>Tragen Sie es unter „Eingaben“ als %1=… ein.</translation>
    </message>
    <message>
        <source>Input &apos;%1&apos; is given twice.</source>
        <translation>Die Eingabe &apos;%1&apos; ist doppelt angegeben.</translation>
    </message>
    <message>
        <source>Profile the model first.</source>
        <translation>Messen Sie das Modell zuerst.</translation>
    </message>
    <message>
        <source>The input &apos;%1&apos; is empty: %2.</source>
        <translation>Die Eingabe &apos;%1&apos; ist leer: %2.</translation>
    </message>
    <message>
        <source>a text file, not a model</source>
        <translation>eine Textdatei, kein Modell</translation>
    </message>
    <message>
        <source>Export the model again.</source>
        <translation>Exportieren Sie das Modell erneut.</translation>
    </message>
    <message>
        <source>No batch size is given.</source>
        <translation>Es ist keine Batchgröße angegeben.</translation>
    </message>
    <message>
        <source>a TensorFlow Lite model</source>
        <translation>ein TensorFlow-Lite-Modell</translation>
    </message>
    <message>
        <source>unknown or past 64 bits</source>
        <translation>unbekannt oder größer als 64 Bit</translation>
    </message>
    <message>
        <source>%1 does not start on %2: %3.</source>
        <translation>%1 startet nicht auf %2: %3.</translation>
    </message>
    <message>
        <source>%1 stopped with status %2.</source>
        <translation>%1 endete mit Status %2.</translation>
    </message>
    <message>
        <source>Check the input sizes.</source>
        <translation>Prüfen Sie die Eingabegrößen.</translation>
    </message>
    <message>
        <source>JSON text, not a model</source>
        <translation>JSON-Text, kein Modell</translation>
    </message>
    <message>
        <source>Leave --precision out.</source>
        <translation>Wählen Sie in den Messeinstellungen die Präzision „Wie in der Datei“.</translation>
    </message>
    <message>
        <source>Measure at least five.</source>
        <translation>Messen Sie mindestens fünf.</translation>
    </message>
    <message>
        <source>%1 could not be read: %2.</source>
        <translation>%1 ließ sich nicht lesen: %2.</translation>
    </message>
    <message>
        <source>B is faster by %1, or %2.</source>
        <translation>B ist um %1 schneller, also um %2.</translation>
    </message>
    <message>
        <source>B is slower by %1, or %2.</source>
        <translation>B ist um %1 langsamer, also um %2.</translation>
    </message>
    <message>
        <source>The node &apos;%1&apos; failed: %2.</source>
        <translation>Der Knoten &apos;%1&apos; ist fehlgeschlagen: %2.</translation>
    </message>
    <message>
        <source>an ExecuTorch program</source>
        <translation>ein ExecuTorch-Programm</translation>
    </message>
    <message>
        <source>it lacks its input &apos;%1&apos;</source>
        <translation>ihm fehlt die Eingabe &apos;%1&apos;</translation>
    </message>
    <message>
        <source>its %1 must be positive</source>
        <translation>%1 muss positiv sein</translation>
    </message>
    <message>
        <source>its archive&apos;s version</source>
        <translation>die Version ihres Archivs</translation>
    </message>
    <message>
        <source>%1 has no memory left.</source>
        <translation>%1 hat keinen freien Speicher mehr.</translation>
    </message>
    <message>
        <source>%1 in %2 cannot take %3: %4.</source>
        <translation>%1 in %2 kann %3 nicht verarbeiten: %4.</translation>
    </message>
    <message>
        <source>Choose another name.</source>
        <translation>Wählen Sie einen anderen Namen.</translation>
    </message>
    <message>
        <source>Choose another type.</source>
        <translation>Wählen Sie einen anderen Typ.</translation>
    </message>
    <message>
        <source>Give that size once.</source>
        <translation>Geben Sie diese Größe nur einmal an.</translation>
    </message>
    <message>
        <source>Or update LayerHeat.</source>
        <translation>Oder aktualisieren Sie LayerHeat.</translation>
    </message>
    <message>
        <source>Reinstall LayerHeat.</source>
        <translation>Installieren Sie LayerHeat neu.</translation>
    </message>
    <message>
        <source>no library provides %1</source>
        <translation>keine Bibliothek stellt %1 bereit</translation>
    </message>
    <message>
        <source>%1 ran out of memory.</source>
        <translation>Auf %1 ist der Speicher ausgegangen.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is no known word</source>
        <translation>&apos;%1&apos; ist kein bekanntes Wort</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a device.</source>
        <translation>&apos;%1&apos; ist kein Gerät.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a number.</source>
        <translation>&apos;%1&apos; ist keine Zahl.</translation>
    </message>
    <message>
        <source>Leave --method out.</source>
        <translation>Starten Sie LayerHeat ohne --method.</translation>
    </message>
    <message>
        <source>Leave the type out.</source>
        <translation>Lassen Sie den Typ weg.</translation>
    </message>
    <message>
        <source>No GPU can be used.</source>
        <translation>Es ist keine GPU nutzbar.</translation>
    </message>
    <message>
        <source>No model is loaded.</source>
        <translation>Es ist kein Modell geladen.</translation>
    </message>
    <message>
        <source>The outputs differ.</source>
        <translation>Die Ausgaben weichen ab.</translation>
    </message>
    <message>
        <source>Use smaller inputs.</source>
        <translation>Verwenden Sie kleinere Eingaben.</translation>
    </message>
    <message>
        <source>a Zstandard archive</source>
        <translation>ein Zstandard-Archiv</translation>
    </message>
    <message>
        <source>no reason was given</source>
        <translation>kein Grund angegeben</translation>
    </message>
    <message>
        <source>the argument &apos;%1&apos; of %2</source>
        <translation>das Argument „%1“ von %2</translation>
    </message>
    <message>
        <source>&apos;%1&apos; holds no shape.</source>
        <translation>&apos;%1&apos; enthält keinen Shape.</translation>
    </message>
    <message>
        <source>Leave --batch out.</source>
        <translation>Leeren Sie die Batchgrößen in den Messeinstellungen.</translation>
    </message>
    <message>
        <source>LibTorch failed: %1.</source>
        <translation>LibTorch ist fehlgeschlagen: %1.</translation>
    </message>
    <message>
        <source>PyTorch %1 wrote it.</source>
        <translation>PyTorch %1 hat sie geschrieben.</translation>
    </message>
    <message>
        <source>Save the data as %1.</source>
        <translation>Speichern Sie die Daten als %1.</translation>
    </message>
    <message>
        <source>The file is empty.</source>
        <translation>Die Datei ist leer.</translation>
    </message>
    <message>
        <source>The outputs agree.</source>
        <translation>Die Ausgaben stimmen überein.</translation>
    </message>
    <message>
        <source>Update the driver.</source>
        <translation>Aktualisieren Sie den Treiber.</translation>
    </message>
    <message>
        <source>Use smaller sizes.</source>
        <translation>Verwenden Sie kleinere Größen.</translation>
    </message>
    <message>
        <source>a TensorFlow graph</source>
        <translation>ein TensorFlow-Graph</translation>
    </message>
    <message>
        <source>it expects %1 %2, not %3</source>
        <translation>er erwartet %1 %2, nicht %3</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a size.</source>
        <translation>&apos;%1&apos; ist keine Größe.</translation>
    </message>
    <message>
        <source>Its inputs are: %1.</source>
        <translation>Seine Eingaben sind: %1.</translation>
    </message>
    <message>
        <source>The launcher &apos;%1&apos; %2.</source>
        <translation>Der Launcher &apos;%1&apos; %2.</translation>
    </message>
    <message>
        <source>This is a folder.</source>
        <translation>Das ist ein Ordner.</translation>
    </message>
    <message>
        <source>Update LayerHeat.</source>
        <translation>Aktualisieren Sie LayerHeat.</translation>
    </message>
    <message>
        <source>it has no version</source>
        <translation>sie hat keine Version</translation>
    </message>
    <message>
        <source>unnamed processor</source>
        <translation>unbenannter Prozessor</translation>
    </message>
    <message>
        <source>(unused weights)</source>
        <translation>(ungenutzte Gewichte)</translation>
    </message>
    <message>
        <source>Export it again.</source>
        <translation>Exportieren Sie es erneut.</translation>
    </message>
    <message>
        <source>Its last words: %1</source>
        <translation>Letzte Ausgabe: %1</translation>
    </message>
    <message>
        <source>an unknown error</source>
        <translation>ein unbekannter Fehler</translation>
    </message>
    <message>
        <source>cpu (%1, %L2 threads)</source>
        <translation>cpu (%1, %2 Threads)</translation>
    </message>
    <message>
        <source>cpu (%1, 1 thread)</source>
        <translation>cpu (%1, 1 Thread)</translation>
    </message>
    <message>
        <source>names no program</source>
        <translation>nennt kein Programm</translation>
    </message>
    <message>
        <source>Check the disk.</source>
        <translation>Prüfen Sie den Datenträger.</translation>
    </message>
    <message>
        <source>The ONNX reader</source>
        <translation>Der ONNX-Leser</translation>
    </message>
    <message>
        <source>it needs values</source>
        <translation>er braucht Werte</translation>
    </message>
    <message>
        <source>Choose others.</source>
        <translation>Wählen Sie andere.</translation>
    </message>
    <message>
        <source>Out of memory.</source>
        <translation>Nicht genug Speicher.</translation>
    </message>
    <message>
        <source>a PDF document</source>
        <translation>ein PDF-Dokument</translation>
    </message>
    <message>
        <source>a gzip archive</source>
        <translation>ein gzip-Archiv</translation>
    </message>
    <message>
        <source>%1 ran in float</source>
        <translation>%1 lief in Gleitkomma</translation>
    </message>
    <message>
        <source>Give it once.</source>
        <translation>Geben Sie sie nur einmal an.</translation>
    </message>
    <message>
        <source>Leave it out.</source>
        <translation>Lassen Sie die Option weg.</translation>
    </message>
    <message>
        <source>a Keras model</source>
        <translation>ein Keras-Modell</translation>
    </message>
    <message>
        <source>a NumPy array</source>
        <translation>ein NumPy-Array</translation>
    </message>
    <message>
        <source>a tar archive</source>
        <translation>ein tar-Archiv</translation>
    </message>
    <message>
        <source>an xz archive</source>
        <translation>ein xz-Archiv</translation>
    </message>
    <message>
        <source>its step is 0</source>
        <translation>seine Schrittweite ist 0</translation>
    </message>
    <message>
        <source>%1 crashed (%2).</source>
        <translation>%1 ist abgestürzt (%2).</translation>
    </message>
    <message>
        <source>channels %1 → %2</source>
        <translation>Kanäle %1 → %2</translation>
    </message>
    <message>
        <source>cuda:%L1 (%2) at %3</source>
        <translation>cuda:%1 (%2) auf %3</translation>
    </message>
    <message>
        <source>only %1 has it</source>
        <translation>nur %1 hat sie</translation>
    </message>
    <message>
        <source>(no module)</source>
        <translation>(kein Modul)</translation>
    </message>
    <message>
        <source>a graph of %1</source>
        <translation>ein Graph aus %1</translation>
    </message>
    <message>
        <source>%1 (assumed)</source>
        <translation>%1 (angenommen)</translation>
    </message>
    <message>
        <source>%1 and %L2 more</source>
        <translation>%1 und %2 weitere</translation>
    </message>
    <message>
        <source>Cancelled.</source>
        <translation>Abgebrochen.</translation>
    </message>
    <message>
        <source>Try again.</source>
        <translation>Versuchen Sie es erneut.</translation>
    </message>
    <message>
        <source>cpu (%1) at %2</source>
        <translation>cpu (%1) auf %2</translation>
    </message>
    <message>
        <source>It has: %1.</source>
        <translation>Vorhanden sind: %1.</translation>
    </message>
    <message>
        <source>This is %1.</source>
        <translation>Das ist %1.</translation>
    </message>
    <message>
        <source>a picture</source>
        <translation>ein Bild</translation>
    </message>
    <message>
        <source>no inputs</source>
        <translation>keine Eingaben</translation>
    </message>
    <message>
        <source>the model</source>
        <translation>dem Modell</translation>
    </message>
    <message>
        <source>%L1 numbers</source>
        <translation>%1 Zahlen</translation>
    </message>
    <message>
        <source>%L1 threads</source>
        <translation>%1 Threads</translation>
    </message>
    <message>
        <source>1 number</source>
        <translation>1 Zahl</translation>
    </message>
    <message>
        <source>1 thread</source>
        <translation>1 Thread</translation>
    </message>
    <message>
        <source>any size</source>
        <translation>beliebig</translation>
    </message>
    <message>
        <source>%L1 inputs</source>
        <translation>%1 Eingaben</translation>
    </message>
    <message>
        <source>%L1 params</source>
        <translation>%1 Parameter</translation>
    </message>
    <message>
        <source>1 input</source>
        <translation>1 Eingabe</translation>
    </message>
    <message>
        <source>1 param</source>
        <translation>1 Parameter</translation>
    </message>
    <message>
        <source>unknown</source>
        <translation>unbekannt</translation>
    </message>
    <message>
        <source>%L1 nodes</source>
        <translation>%1 Knoten</translation>
    </message>
    <message>
        <source>1 node</source>
        <translation>1 Knoten</translation>
    </message>
    <message>
        <source>%L1 GPUs</source>
        <translation>%1 GPUs</translation>
    </message>
    <message>
        <source>1 GPU</source>
        <translation>1 GPU</translation>
    </message>
</context>
<context>
    <name>Sheet</name>
    <message>
        <source>and %1 more</source>
        <translation>und %1 weitere</translation>
    </message>
    <message>
        <source>unknown</source>
        <translation>unbekannt</translation>
    </message>
    <message>
        <source>%1 on %2</source>
        <translation>%1 auf %2</translation>
    </message>
    <message>
        <source>stale, of %1: %2</source>
        <translation>veraltet, für %1: %2</translation>
    </message>
</context>
<context>
    <name>Term</name>
    <message>
        <source>activation</source>
        <translation>Aktivierung</translation>
    </message>
    <message>
        <source>added</source>
        <translation>hinzugefügt</translation>
    </message>
    <message>
        <source>another kernel</source>
        <translation>anderer Kernel</translation>
    </message>
    <message>
        <source>another precision</source>
        <translation>andere Präzision</translation>
    </message>
    <message>
        <source>attention</source>
        <translation>Attention</translation>
    </message>
    <message>
        <source>between nodes</source>
        <translation>zwischen Knoten</translation>
    </message>
    <message>
        <source>buffer</source>
        <translation>Puffer</translation>
    </message>
    <message>
        <source>changed</source>
        <translation>geändert</translation>
    </message>
    <message>
        <source>compute</source>
        <translation>Rechenleistung</translation>
    </message>
    <message>
        <source>constant</source>
        <translation>Konstante</translation>
    </message>
    <message>
        <source>control</source>
        <translation>Kontrollfluss</translation>
    </message>
    <message>
        <source>convolution</source>
        <translation>Faltung</translation>
    </message>
    <message>
        <source>copy</source>
        <translation>Kopieren</translation>
    </message>
    <message>
        <source>cpu fallback</source>
        <translation>CPU-Fallback</translation>
    </message>
    <message>
        <source>elementwise</source>
        <translation>elementweise</translation>
    </message>
    <message>
        <source>embedding</source>
        <translation>Embedding</translation>
    </message>
    <message>
        <source>fused</source>
        <translation>fusioniert</translation>
    </message>
    <message>
        <source>gained fusion</source>
        <translation>zusätzliche Fusion</translation>
    </message>
    <message>
        <source>idle</source>
        <translation>Leerlauf</translation>
    </message>
    <message>
        <source>input</source>
        <translation>Eingabe</translation>
    </message>
    <message>
        <source>launch</source>
        <translation>Kernelstart</translation>
    </message>
    <message>
        <source>launch overhead</source>
        <translation>Startaufwand</translation>
    </message>
    <message>
        <source>layout conversion</source>
        <translation>Layout-Umwandlung</translation>
    </message>
    <message>
        <source>less work</source>
        <translation>weniger Arbeit</translation>
    </message>
    <message>
        <source>lost fusion</source>
        <translation>verlorene Fusion</translation>
    </message>
    <message>
        <source>measurement</source>
        <translation>Messung</translation>
    </message>
    <message>
        <source>memory</source>
        <translation>Speicher</translation>
    </message>
    <message>
        <source>more work</source>
        <translation>mehr Arbeit</translation>
    </message>
    <message>
        <source>movement</source>
        <translation>Datenbewegung</translation>
    </message>
    <message>
        <source>nodes</source>
        <translation>Knoten</translation>
    </message>
    <message>
        <source>norm</source>
        <translation>Normalisierung</translation>
    </message>
    <message>
        <source>not run</source>
        <translation>nicht ausgeführt</translation>
    </message>
    <message>
        <source>other layers</source>
        <translation>übrige Layer</translation>
    </message>
    <message>
        <source>overlap</source>
        <translation>Überlappung</translation>
    </message>
    <message>
        <source>param</source>
        <translation>Parameter</translation>
    </message>
    <message>
        <source>pool</source>
        <translation>Pooling</translation>
    </message>
    <message>
        <source>product</source>
        <translation>Matrixprodukt</translation>
    </message>
    <message>
        <source>profiler</source>
        <translation>Profiler</translation>
    </message>
    <message>
        <source>recurrent</source>
        <translation>rekurrent</translation>
    </message>
    <message>
        <source>reduction</source>
        <translation>Reduktion</translation>
    </message>
    <message>
        <source>removed</source>
        <translation>entfernt</translation>
    </message>
    <message>
        <source>resample</source>
        <translation>Resampling</translation>
    </message>
    <message>
        <source>same</source>
        <translation>gleich</translation>
    </message>
    <message>
        <source>selection</source>
        <translation>Auswahl</translation>
    </message>
    <message>
        <source>shape</source>
        <translation>Shape</translation>
    </message>
    <message>
        <source>transform</source>
        <translation>Transformation</translation>
    </message>
    <message>
        <source>unattributed</source>
        <translation>nicht zugeordnet</translation>
    </message>
    <message>
        <source>unexplained</source>
        <translation>ungeklärt</translation>
    </message>
    <message>
        <source>unknown</source>
        <translation>unbekannt</translation>
    </message>
    <message>
        <source>view</source>
        <translation>View</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>ja</translation>
    </message>
</context>
<context>
    <name>layerheat::Banner</name>
    <message>
        <source>Dismiss</source>
        <translation>Schließen</translation>
    </message>
</context>
<context>
    <name>layerheat::BatchChart</name>
    <message>
        <source>Profile with several batch sizes, such as 1, 8, 32, to see how latency and throughput grow.</source>
        <translation>Messen Sie mit mehreren Batchgrößen, etwa 1, 8, 32, um zu sehen, wie Latenz und Durchsatz wachsen.</translation>
    </message>
    <message>
        <source>Choose Batch Sizes…</source>
        <translation>Batchgrößen wählen…</translation>
    </message>
    <message>
        <source>Batch size</source>
        <translation>Batchgröße</translation>
    </message>
    <message>
        <source>Samples per second</source>
        <translation>Samples pro Sekunde</translation>
    </message>
    <message>
        <source>Latency, with p5 to p95</source>
        <translation>Latenz, mit p5 bis p95</translation>
    </message>
    <message>
        <source>A batch of %1: %2, or %3 samples per second</source>
        <translation>Batch von %1: %2, also %3 Samples pro Sekunde</translation>
    </message>
    <message>
        <source>Batch</source>
        <translation>Batch</translation>
    </message>
</context>
<context>
    <name>layerheat::CompareWindow</name>
    <message>
        <source>&amp;File</source>
        <translation>&amp;Datei</translation>
    </message>
    <message>
        <source>Open as &amp;A…</source>
        <translation>Als &amp;A öffnen…</translation>
    </message>
    <message>
        <source>Choose Model A</source>
        <translation>Modell A wählen</translation>
    </message>
    <message>
        <source>Open as &amp;B…</source>
        <translation>Als &amp;B öffnen…</translation>
    </message>
    <message>
        <source>Choose Model B</source>
        <translation>Modell B wählen</translation>
    </message>
    <message>
        <source>&amp;Swap A and B</source>
        <translation>A und B &amp;tauschen</translation>
    </message>
    <message>
        <source>Re&amp;load</source>
        <translation>&amp;Neu laden</translation>
    </message>
    <message>
        <source>&amp;Export the Comparison…</source>
        <translation>Vergleich &amp;exportieren…</translation>
    </message>
    <message>
        <source>Export the Comparison</source>
        <translation>Vergleich exportieren</translation>
    </message>
    <message>
        <source>Export &amp;Picture…</source>
        <translation>B&amp;ild exportieren…</translation>
    </message>
    <message>
        <source>Export Picture</source>
        <translation>Bild exportieren</translation>
    </message>
    <message>
        <source>&amp;Close</source>
        <translation>S&amp;chließen</translation>
    </message>
    <message>
        <source>&amp;Model</source>
        <translation>&amp;Modell</translation>
    </message>
    <message>
        <source>&amp;Profile</source>
        <translation>&amp;Messen</translation>
    </message>
    <message>
        <source>Compare &amp;Outputs</source>
        <translation>&amp;Ausgaben prüfen</translation>
    </message>
    <message>
        <source>Profile &amp;Settings…</source>
        <translation>Me&amp;sseinstellungen…</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>&amp;Ansicht</translation>
    </message>
    <message>
        <source>Zoom &amp;In</source>
        <translation>&amp;Vergrößern</translation>
    </message>
    <message>
        <source>Zoom &amp;Out</source>
        <translation>Ver&amp;kleinern</translation>
    </message>
    <message>
        <source>Zoom to &amp;Fit</source>
        <translation>&amp;Einpassen</translation>
    </message>
    <message>
        <source>Open &amp;All Modules</source>
        <translation>Alle Module &amp;aufklappen</translation>
    </message>
    <message>
        <source>C&amp;lose All Modules</source>
        <translation>Alle Module &amp;zuklappen</translation>
    </message>
    <message>
        <source>Lo&amp;g Scale</source>
        <translation>Lo&amp;garithmische Skala</translation>
    </message>
    <message>
        <source>&amp;Theme</source>
        <translation>&amp;Design</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>&amp;Hilfe</translation>
    </message>
    <message>
        <source>Toolbar</source>
        <translation>Werkzeugleiste</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>Fehler</translation>
    </message>
    <message>
        <source>Scale</source>
        <translation>Skala</translation>
    </message>
    <message>
        <source>Difference</source>
        <translation>Differenz</translation>
    </message>
    <message>
        <source>Shared scale</source>
        <translation>Eine Skala</translation>
    </message>
    <message>
        <source>The outputs have not been compared.</source>
        <translation>Die Ausgaben wurden noch nicht verglichen.</translation>
    </message>
    <message>
        <source>Compare Outputs</source>
        <translation>Ausgaben prüfen</translation>
    </message>
    <message>
        <source>Latency has not been measured for these inputs.</source>
        <translation>Für diese Eingaben wurde die Latenz noch nicht gemessen.</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>Messen</translation>
    </message>
</context>
<context>
    <name>layerheat::DifferenceTable</name>
    <message>
        <source>Differences</source>
        <translation>Unterschiede</translation>
    </message>
    <message>
        <source>What a row is</source>
        <translation>Was eine Zeile ist</translation>
    </message>
    <message>
        <source>By layer</source>
        <translation>Nach Layer</translation>
    </message>
    <message>
        <source>By module</source>
        <translation>Nach Modul</translation>
    </message>
    <message>
        <source>By operator</source>
        <translation>Nach Operator</translation>
    </message>
    <message>
        <source>The %1 largest of %2. An export has all.</source>
        <translation>Die %1 größten von %2. Ein Export enthält alle.</translation>
    </message>
    <message>
        <source>Nothing differs: every layer has its match.</source>
        <translation>Kein Unterschied: Jeder Layer hat sein Gegenstück.</translation>
    </message>
    <message>
        <source>Layer</source>
        <translation>Layer</translation>
    </message>
    <message>
        <source>Module</source>
        <translation>Modul</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>Operator</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>Änderung</translation>
    </message>
    <message>
        <source>B − A: %1</source>
        <translation>B − A: %1</translation>
    </message>
    <message>
        <source>Likely cause</source>
        <translation>Wahrscheinliche Ursache</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>Fehler</translation>
    </message>
    <message>
        <source>What differs</source>
        <translation>Was sich unterscheidet</translation>
    </message>
</context>
<context>
    <name>layerheat::FilterField</name>
    <message>
        <source>A name, an operator or a shape such as 64x56x56. Regular expressions work.</source>
        <translation>Ein Name, ein Operator oder ein Shape wie 64x56x56. Reguläre Ausdrücke sind möglich.</translation>
    </message>
</context>
<context>
    <name>layerheat::FlameChart</name>
    <message>
        <source>No layer has a known figure above zero. Choose another under Colour by, or give the inputs&apos; shapes.</source>
        <translation>Kein Layer hat einen bekannten Wert über null. Wählen Sie unter „Farbe“ eine andere Metrik oder geben Sie die Shapes der Eingaben an.</translation>
    </message>
    <message>
        <source>%1. Double-click a bar to widen it.</source>
        <translation>%1. Ein Doppelklick verbreitert einen Balken.</translation>
    </message>
    <message>
        <source>Flame</source>
        <translation>Flamegraph</translation>
    </message>
</context>
<context>
    <name>layerheat::GraphView</name>
    <message>
        <source>Graph</source>
        <translation>Graph</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>One of %1 identical blocks</source>
        <translation>Einer von %1 identischen Blöcken</translation>
    </message>
    <message>
        <source>Also reads %1</source>
        <translation>Liest auch %1</translation>
    </message>
    <message>
        <source>Double-click to close</source>
        <translation>Doppelklick zum Zuklappen</translation>
    </message>
    <message>
        <source>Double-click to open</source>
        <translation>Doppelklick zum Aufklappen</translation>
    </message>
</context>
<context>
    <name>layerheat::HotSpots</name>
    <message>
        <source>Hot Spots</source>
        <translation>Hotspots</translation>
    </message>
    <message>
        <source>The slowest layer is %1: %2, or %3 of the time. Below, where most can be won.</source>
        <translation>Der langsamste Layer ist %1: %2, also %3 der Zeit. Unten steht, wo sich am meisten sparen lässt.</translation>
    </message>
    <message>
        <source>%1 leads in %2: %3, or %4 of the model.</source>
        <translation>%1 liegt bei „%2“ vorn: %3, also %4 des Modells.</translation>
    </message>
    <message>
        <source>Profile it to find the slowest layer.</source>
        <translation>Messen Sie, um den langsamsten Layer zu finden.</translation>
    </message>
    <message>
        <source>This figure is unknown until the inputs&apos; shapes are known.</source>
        <translation>Dieser Wert ist erst bekannt, wenn die Shapes der Eingaben bekannt sind.</translation>
    </message>
    <message>
        <source>No layer has any of this figure. Choose another under Colour by.</source>
        <translation>Diese Metrik ist bei allen Layern null. Wählen Sie unter „Farbe“ eine andere.</translation>
    </message>
    <message>
        <source>Layer</source>
        <translation>Layer</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>Operator</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>Anteil</translation>
    </message>
    <message>
        <source>To win</source>
        <translation>Einsparbar</translation>
    </message>
    <message>
        <source>Bound by</source>
        <translation>Engpass</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>Ausgabe</translation>
    </message>
</context>
<context>
    <name>layerheat::Inspector</name>
    <message>
        <source>%1 to %2 in nine runs of ten</source>
        <translation>%1 bis %2 in neun von zehn Läufen</translation>
    </message>
    <message>
        <source>Latency</source>
        <translation>Latenz</translation>
    </message>
    <message>
        <source>fused by the runtime, and timed with %1</source>
        <translation>von der Runtime fusioniert und mit %1 gemessen</translation>
    </message>
    <message>
        <source>not run: the runtime removed it, or computed it in advance</source>
        <translation>nicht ausgeführt: von der Runtime entfernt oder vorab berechnet</translation>
    </message>
    <message>
        <source>Spread</source>
        <translation>Streuung</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>Gerät</translation>
    </message>
    <message>
        <source>the runtime left it on the CPU</source>
        <translation>von der Runtime auf der CPU belassen</translation>
    </message>
    <message>
        <source>Copying</source>
        <translation>Kopieren</translation>
    </message>
    <message>
        <source>reads and writes %1</source>
        <translation>liest und schreibt %1</translation>
    </message>
    <message>
        <source>Achieved</source>
        <translation>Erreicht</translation>
    </message>
    <message>
        <source>Arithmetic</source>
        <translation>Arithmetik</translation>
    </message>
    <message>
        <source>Bound by</source>
        <translation>Engpass</translation>
    </message>
    <message>
        <source>%1: at %2 of that limit, with %3 to win</source>
        <translation>%1: bei %2 dieser Grenze, %3 einsparbar</translation>
    </message>
    <message>
        <source>Ran as</source>
        <translation>Ausgeführt als</translation>
    </message>
    <message>
        <source>Fused with</source>
        <translation>Fusioniert mit</translation>
    </message>
    <message>
        <source>Kernels</source>
        <translation>Kernel</translation>
    </message>
    <message>
        <source>Throughput</source>
        <translation>Durchsatz</translation>
    </message>
    <message>
        <source>%1 samples per second</source>
        <translation>%1 Samples pro Sekunde</translation>
    </message>
    <message>
        <source>Peak memory</source>
        <translation>Spitzenspeicher</translation>
    </message>
    <message>
        <source>Profiled run</source>
        <translation>Lauf mit Profiler</translation>
    </message>
    <message>
        <source>Runtime</source>
        <translation>Runtime</translation>
    </message>
    <message>
        <source>in products, convolutions and recurrent layers</source>
        <translation>in Produkten, Faltungen und rekurrenten Schichten</translation>
    </message>
    <message>
        <source>in convolutions and recurrent layers</source>
        <translation>in Faltungen und rekurrenten Schichten</translation>
    </message>
    <message>
        <source>Driver</source>
        <translation>Treiber</translation>
    </message>
    <message>
        <source>Why the CPU</source>
        <translation>Warum die CPU</translation>
    </message>
    <message>
        <source>Inspector</source>
        <translation>Inspektor</translation>
    </message>
    <message>
        <source>%1, %2 nodes</source>
        <translation>%1, %2 Knoten</translation>
    </message>
    <message>
        <source>unknown</source>
        <translation>unbekannt</translation>
    </message>
    <message>
        <source>Saved from</source>
        <translation>Gespeichert aus</translation>
    </message>
    <message>
        <source>Inputs</source>
        <translation>Eingaben</translation>
    </message>
    <message>
        <source>Buffers</source>
        <translation>Puffer</translation>
    </message>
    <message>
        <source>Live at the peak</source>
        <translation>Maximal belegt</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>Hinweise</translation>
    </message>
    <message>
        <source>Formula</source>
        <translation>Formel</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>Aufrufe</translation>
    </message>
    <message>
        <source>Weights</source>
        <translation>Gewichte</translation>
    </message>
    <message>
        <source>Outputs</source>
        <translation>Ausgaben</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>Speicher</translation>
    </message>
    <message>
        <source>reads %1, writes %2; %3 FLOPs per byte</source>
        <translation>liest %1, schreibt %2; %3 FLOPs pro Byte</translation>
    </message>
    <message>
        <source>Receptive field</source>
        <translation>Rezeptives Feld</translation>
    </message>
    <message>
        <source>%1, at a stride of %2</source>
        <translation>%1, bei Stride %2</translation>
    </message>
    <message>
        <source>Module</source>
        <translation>Modul</translation>
    </message>
    <message>
        <source>Attributes</source>
        <translation>Attribute</translation>
    </message>
    <message>
        <source>Repeats</source>
        <translation>Wiederholungen</translation>
    </message>
    <message>
        <source>one of %1 blocks with the same operators and shapes</source>
        <translation>einer von %1 Blöcken mit denselben Operatoren und Shapes</translation>
    </message>
    <message>
        <source>Costliest</source>
        <translation>Am teuersten</translation>
    </message>
    <message>
        <source>Shape</source>
        <translation>Shape</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>Typ</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>Größe</translation>
    </message>
    <message>
        <source>Written by</source>
        <translation>Geschrieben von</translation>
    </message>
    <message>
        <source>Read by</source>
        <translation>Gelesen von</translation>
    </message>
</context>
<context>
    <name>layerheat::MainWindow</name>
    <message>
        <source>&amp;File</source>
        <translation>&amp;Datei</translation>
    </message>
    <message>
        <source>&amp;Open…</source>
        <translation>Ö&amp;ffnen…</translation>
    </message>
    <message>
        <source>Open &amp;Recent</source>
        <translation>&amp;Zuletzt geöffnet</translation>
    </message>
    <message>
        <source>Open Sa&amp;mple</source>
        <translation>Bei&amp;spiel öffnen</translation>
    </message>
    <message>
        <source>&amp;Compare With…</source>
        <translation>&amp;Vergleichen mit…</translation>
    </message>
    <message>
        <source>Re&amp;load</source>
        <translation>&amp;Neu laden</translation>
    </message>
    <message>
        <source>&amp;Save Analysis…</source>
        <translation>&amp;Analyse speichern…</translation>
    </message>
    <message>
        <source>Saved analysis</source>
        <translation>Gespeicherte Analyse</translation>
    </message>
    <message>
        <source>&amp;Export CSV…</source>
        <translation>&amp;CSV exportieren…</translation>
    </message>
    <message>
        <source>Export &amp;Picture…</source>
        <translation>B&amp;ild exportieren…</translation>
    </message>
    <message>
        <source>Export &amp;Trace…</source>
        <translation>&amp;Trace exportieren…</translation>
    </message>
    <message>
        <source>Trace for Perfetto</source>
        <translation>Trace für Perfetto</translation>
    </message>
    <message>
        <source>Export to Tensor&amp;Board…</source>
        <translation>Für Te&amp;nsorBoard exportieren…</translation>
    </message>
    <message>
        <source>Choose the Run&apos;s Folder</source>
        <translation>Ordner des Laufs wählen</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>&amp;Beenden</translation>
    </message>
    <message>
        <source>&amp;Model</source>
        <translation>&amp;Modell</translation>
    </message>
    <message>
        <source>Edit the &amp;Inputs</source>
        <translation>&amp;Eingaben bearbeiten</translation>
    </message>
    <message>
        <source>&amp;Profile</source>
        <translation>&amp;Messen</translation>
    </message>
    <message>
        <source>Measure each layer&apos;s latency</source>
        <translation>Die Latenz jedes Layers messen</translation>
    </message>
    <message>
        <source>Profile &amp;Settings…</source>
        <translation>Me&amp;sseinstellungen…</translation>
    </message>
    <message>
        <source>Profile settings: another machine, batch sizes, precision, runs</source>
        <translation>Messeinstellungen: anderer Rechner, Batchgrößen, Präzision, Läufe</translation>
    </message>
    <message>
        <source>&amp;Go</source>
        <translation>&amp;Gehe zu</translation>
    </message>
    <message>
        <source>&amp;Search</source>
        <translation>&amp;Suchen</translation>
    </message>
    <message>
        <source>&amp;Next Match</source>
        <translation>&amp;Nächster Treffer</translation>
    </message>
    <message>
        <source>Pre&amp;vious Match</source>
        <translation>Vorheriger &amp;Treffer</translation>
    </message>
    <message>
        <source>&amp;Hottest Node</source>
        <translation>Größter &amp;Hotspot</translation>
    </message>
    <message>
        <source>Ne&amp;xt Hottest</source>
        <translation>Nä&amp;chster Hotspot</translation>
    </message>
    <message>
        <source>Previous Ho&amp;ttest</source>
        <translation>V&amp;orheriger Hotspot</translation>
    </message>
    <message>
        <source>&amp;Producer</source>
        <translation>&amp;Erzeuger</translation>
    </message>
    <message>
        <source>&amp;Consumer</source>
        <translation>Ver&amp;braucher</translation>
    </message>
    <message>
        <source>Next B&amp;ranch</source>
        <translation>Nächster Z&amp;weig</translation>
    </message>
    <message>
        <source>Previous Br&amp;anch</source>
        <translation>Vorheriger Zwei&amp;g</translation>
    </message>
    <message>
        <source>&amp;Back</source>
        <translation>&amp;Zurück</translation>
    </message>
    <message>
        <source>&amp;Forward</source>
        <translation>&amp;Vorwärts</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>&amp;Ansicht</translation>
    </message>
    <message>
        <source>&amp;Colour By</source>
        <translation>&amp;Färben nach</translation>
    </message>
    <message>
        <source>Lo&amp;g Scale</source>
        <translation>Lo&amp;garithmische Skala</translation>
    </message>
    <message>
        <source>Zoom &amp;In</source>
        <translation>&amp;Vergrößern</translation>
    </message>
    <message>
        <source>Zoom &amp;Out</source>
        <translation>Ver&amp;kleinern</translation>
    </message>
    <message>
        <source>Zoom to &amp;Fit</source>
        <translation>&amp;Einpassen</translation>
    </message>
    <message>
        <source>Open &amp;All Modules</source>
        <translation>Alle Module &amp;aufklappen</translation>
    </message>
    <message>
        <source>C&amp;lose All Modules</source>
        <translation>Alle Module &amp;zuklappen</translation>
    </message>
    <message>
        <source>Fold &amp;Shape Arithmetic</source>
        <translation>&amp;Shape-Arithmetik ausblenden</translation>
    </message>
    <message>
        <source>Left to &amp;Right</source>
        <translation>Von links nach &amp;rechts</translation>
    </message>
    <message>
        <source>&amp;Minimap</source>
        <translation>&amp;Minimap</translation>
    </message>
    <message>
        <source>&amp;Panels</source>
        <translation>&amp;Bereiche</translation>
    </message>
    <message>
        <source>Back to the Graph</source>
        <translation>Zurück zum Graphen</translation>
    </message>
    <message>
        <source>Reset the Layout</source>
        <translation>Anordnung zurücksetzen</translation>
    </message>
    <message>
        <source>&amp;Theme</source>
        <translation>&amp;Design</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>&amp;Hilfe</translation>
    </message>
    <message>
        <source>The file has changed on disk.</source>
        <translation>Die Datei wurde auf dem Datenträger geändert.</translation>
    </message>
    <message>
        <source>Reload</source>
        <translation>Neu laden</translation>
    </message>
    <message>
        <source>Open a Model</source>
        <translation>Modell öffnen</translation>
    </message>
    <message>
        <source>Choose Model B</source>
        <translation>Modell B wählen</translation>
    </message>
    <message>
        <source>Choose Model A</source>
        <translation>Modell A wählen</translation>
    </message>
    <message>
        <source>The timings are stale: they are of other inputs, or of an older file.</source>
        <translation>Die Zeiten sind veraltet: Sie gelten für andere Eingaben oder eine ältere Datei.</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>Messen</translation>
    </message>
    <message>
        <source>Latency has not been measured for these inputs.</source>
        <translation>Für diese Eingaben wurde die Latenz noch nicht gemessen.</translation>
    </message>
    <message>
        <source>This file does not record its inputs. Replace each ? under Inputs with a shape such as 1x3x224x224, or with a value, and press Enter.</source>
        <translation>Diese Datei verzeichnet ihre Eingaben nicht. Ersetzen Sie unter „Eingaben“ jedes ? durch einen Shape wie 1x3x224x224 oder einen Wert und drücken Sie die Eingabetaste.</translation>
    </message>
    <message>
        <source>Run once for shapes</source>
        <translation>Für Shapes einmal ausführen</translation>
    </message>
</context>
<context>
    <name>layerheat::MemoryChart</name>
    <message>
        <source>No activation has a known size. Give the inputs&apos; shapes under Inputs.</source>
        <translation>Keine Aktivierung hat eine bekannte Größe. Tragen Sie die Shapes unter „Eingaben“ ein.</translation>
    </message>
    <message>
        <source>Live activations. The peak is %1, at %2.</source>
        <translation>Gehaltene Aktivierungen. Die Spitze beträgt %1, bei %2.</translation>
    </message>
    <message>
        <source>Operators, in the order of execution</source>
        <translation>Operatoren in Ausführungsreihenfolge</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>Speicher</translation>
    </message>
</context>
<context>
    <name>layerheat::Minimap</name>
    <message>
        <source>Minimap</source>
        <translation>Minimap</translation>
    </message>
</context>
<context>
    <name>layerheat::ModuleModel</name>
    <message>
        <source>Module</source>
        <translation>Modul</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>Typ</translation>
    </message>
    <message>
        <source>Latency (stale)</source>
        <translation>Latenz (veraltet)</translation>
    </message>
</context>
<context>
    <name>layerheat::ModuleTree</name>
    <message>
        <source>Filter the modules</source>
        <translation>Module filtern</translation>
    </message>
    <message>
        <source>Filter by name, operator or shape</source>
        <translation>Nach Name, Operator oder Shape filtern</translation>
    </message>
    <message>
        <source>Modules</source>
        <translation>Module</translation>
    </message>
</context>
<context>
    <name>layerheat::NodeModel</name>
    <message>
        <source>Layer</source>
        <translation>Layer</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>Operator</translation>
    </message>
    <message>
        <source>Params</source>
        <translation>Parameter</translation>
    </message>
    <message>
        <source>MACs</source>
        <translation>MACs</translation>
    </message>
    <message>
        <source>FLOPs</source>
        <translation>FLOPs</translation>
    </message>
    <message>
        <source>Activations</source>
        <translation>Aktivierungen</translation>
    </message>
    <message>
        <source>Latency</source>
        <translation>Latenz</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>Ausgabe</translation>
    </message>
    <message>
        <source>Latency (stale)</source>
        <translation>Latenz (veraltet)</translation>
    </message>
    <message>
        <source>Median on %1</source>
        <translation>Median auf %1</translation>
    </message>
</context>
<context>
    <name>layerheat::NodeTable</name>
    <message>
        <source>Filter the operators</source>
        <translation>Operatoren filtern</translation>
    </message>
    <message>
        <source>Filter by name, operator or shape</source>
        <translation>Nach Name, Operator oder Shape filtern</translation>
    </message>
    <message>
        <source>Operators</source>
        <translation>Operatoren</translation>
    </message>
</context>
<context>
    <name>layerheat::PairView</name>
    <message>
        <source>Graph of A</source>
        <translation>Graph von A</translation>
    </message>
    <message>
        <source>Graph of B</source>
        <translation>Graph von B</translation>
    </message>
    <message>
        <source>Weights</source>
        <translation>Gewichte</translation>
    </message>
</context>
<context>
    <name>layerheat::Panel</name>
    <message>
        <source>The timings are stale. Profile again to fill this panel.</source>
        <translation>Die Zeiten sind veraltet. Messen Sie erneut, um diesen Bereich zu füllen.</translation>
    </message>
    <message>
        <source>This panel needs timings, and the model has not been profiled.</source>
        <translation>Dieser Bereich braucht Zeiten, und das Modell wurde noch nicht gemessen.</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>Messen</translation>
    </message>
</context>
<context>
    <name>layerheat::ProfileDialog</name>
    <message>
        <source>Profile Settings</source>
        <translation>Messeinstellungen</translation>
    </message>
    <message>
        <source>Where</source>
        <translation>Ort</translation>
    </message>
    <message>
        <source>&amp;Host</source>
        <translation>&amp;Host</translation>
    </message>
    <message>
        <source>This machine, or user@box</source>
        <translation>Dieser Rechner oder user@box</translation>
    </message>
    <message>
        <source>A machine that has LayerHeat, reached through ssh and your ssh configuration</source>
        <translation>Ein Rechner mit LayerHeat, erreichbar über ssh und Ihre ssh-Konfiguration</translation>
    </message>
    <message>
        <source>&amp;Launcher</source>
        <translation>&amp;Launcher</translation>
    </message>
    <message>
        <source>None, or srun --gpus=1</source>
        <translation>Keiner oder srun --gpus=1</translation>
    </message>
    <message>
        <source>A command that starts the worker, on that machine</source>
        <translation>Ein Befehl, der den Worker auf jenem Rechner startet</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>Läufe</translation>
    </message>
    <message>
        <source>&amp;Warm-up</source>
        <translation>&amp;Warm-up</translation>
    </message>
    <message>
        <source>Runs before measuring</source>
        <translation>Läufe vor der Messung</translation>
    </message>
    <message>
        <source>&amp;Measured</source>
        <translation>&amp;Gemessen</translation>
    </message>
    <message>
        <source>Auto</source>
        <translation>Auto</translation>
    </message>
    <message>
        <source>Auto is 100, or fewer for a slow model</source>
        <translation>Auto bedeutet 100, bei langsamen Modellen weniger</translation>
    </message>
    <message>
        <source>Or &amp;seconds</source>
        <translation>Oder &amp;Sekunden</translation>
    </message>
    <message>
        <source>Measure for about this long, if no number of runs is set</source>
        <translation>Etwa so lange messen, wenn keine Zahl von Läufen gesetzt ist</translation>
    </message>
    <message>
        <source>&amp;Batch sizes</source>
        <translation>&amp;Batchgrößen</translation>
    </message>
    <message>
        <source>That of the inputs, or 1, 8, 32</source>
        <translation>Die der Eingaben oder 1, 8, 32</translation>
    </message>
    <message>
        <source>The first is profiled layer by layer, and all are timed as a whole</source>
        <translation>Die erste wird Layer für Layer gemessen, alle als Ganzes</translation>
    </message>
    <message>
        <source>Runtime</source>
        <translation>Runtime</translation>
    </message>
    <message>
        <source>&amp;Threads</source>
        <translation>&amp;Threads</translation>
    </message>
    <message>
        <source>One per core</source>
        <translation>Einer pro Kern</translation>
    </message>
    <message>
        <source>P&amp;recision</source>
        <translation>&amp;Präzision</translation>
    </message>
    <message>
        <source>As in the file</source>
        <translation>Wie in der Datei</translation>
    </message>
    <message>
        <source>An ONNX file runs in its own types only</source>
        <translation>Eine ONNX-Datei läuft nur in ihren eigenen Typen</translation>
    </message>
    <message>
        <source>&amp;ONNX optimizations</source>
        <translation>&amp;ONNX-Optimierungen</translation>
    </message>
    <message>
        <source>All</source>
        <translation>Alle</translation>
    </message>
    <message>
        <source>Extended</source>
        <translation>Erweitert</translation>
    </message>
    <message>
        <source>Basic</source>
        <translation>Einfach</translation>
    </message>
    <message>
        <source>None</source>
        <translation>Keine</translation>
    </message>
    <message>
        <source>With none, each node has a time of its own</source>
        <translation>Ohne Optimierungen hat jeder Knoten eine eigene Zeit</translation>
    </message>
    <message>
        <source>Let &amp;cuDNN search for its fastest algorithms</source>
        <translation>&amp;cuDNN nach den schnellsten Algorithmen suchen lassen</translation>
    </message>
    <message>
        <source>&amp;Deterministic algorithms only</source>
        <translation>Nur &amp;deterministische Algorithmen</translation>
    </message>
    <message>
        <source>Save and &amp;Profile</source>
        <translation>Speichern und &amp;messen</translation>
    </message>
</context>
<context>
    <name>layerheat::RooflineChart</name>
    <message>
        <source>No node has both a time and known arithmetic, or the device&apos;s limits are unknown.</source>
        <translation>Kein Knoten hat sowohl eine Zeit als auch bekannte FLOPs, oder die Grenzen des Geräts sind unbekannt.</translation>
    </message>
    <message>
        <source>FLOPs per byte</source>
        <translation>FLOPs pro Byte</translation>
    </message>
    <message>
        <source>FLOP/s, under limits of %1 and %2. A dot&apos;s area is its time.</source>
        <translation>FLOP/s, bei Grenzen von %1 und %2. Die Fläche eines Punkts zeigt seine Zeit.</translation>
    </message>
    <message>
        <source>%1, at %2 of its limit (%3)</source>
        <translation>%1, bei %2 seiner Grenze (%3)</translation>
    </message>
    <message>
        <source>Roofline</source>
        <translation>Roofline</translation>
    </message>
</context>
<context>
    <name>layerheat::RowView</name>
    <message>
        <source>&amp;Copy</source>
        <translation>&amp;Kopieren</translation>
    </message>
    <message>
        <source>Select &amp;All</source>
        <translation>&amp;Alles auswählen</translation>
    </message>
</context>
<context>
    <name>layerheat::StartPage</name>
    <message>
        <source>See where a model&apos;s params, FLOPs and time go.</source>
        <translation>Sehen Sie, wo Parameter, FLOPs und Zeit eines Modells stecken.</translation>
    </message>
    <message>
        <source>Open a model…</source>
        <translation>Modell öffnen…</translation>
    </message>
    <message>
        <source>Compare two…</source>
        <translation>Zwei vergleichen…</translation>
    </message>
    <message>
        <source>or drop an ONNX, TorchScript or .pt2 file here, or two</source>
        <translation>oder eine ONNX-, TorchScript- oder .pt2-Datei hierher ziehen, oder zwei</translation>
    </message>
    <message>
        <source>Recent</source>
        <translation>Zuletzt geöffnet</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>Beispiele</translation>
    </message>
    <message>
        <source>Its separable sibling</source>
        <translation>Dasselbe mit separierbaren Faltungen</translation>
    </message>
    <message>
        <source>A small residual network</source>
        <translation>Ein kleines Residualnetz</translation>
    </message>
    <message>
        <source>Compare the two samples</source>
        <translation>Die beiden Beispiele vergleichen</translation>
    </message>
</context>
<context>
    <name>layerheat::StatusBar</name>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>Cancelled</source>
        <translation>Abgebrochen</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>Fortschritt</translation>
    </message>
    <message>
        <source>%1 params</source>
        <translation>%1 Parameter</translation>
    </message>
    <message>
        <source>%1 MACs</source>
        <translation>%1 MACs</translation>
    </message>
    <message>
        <source>%1 FLOPs</source>
        <translation>%1 FLOPs</translation>
    </message>
    <message>
        <source>%1 activations</source>
        <translation>%1 Aktivierungen</translation>
    </message>
    <message>
        <source>%1 on %2</source>
        <translation>%1 auf %2</translation>
    </message>
    <message>
        <source>Reading the model</source>
        <translation>Modell wird gelesen</translation>
    </message>
    <message>
        <source>Sending: %1 of %2 MiB</source>
        <translation>Senden: %1 von %2 MiB</translation>
    </message>
    <message>
        <source>Connecting</source>
        <translation>Verbindung wird aufgebaut</translation>
    </message>
    <message>
        <source>Running it once</source>
        <translation>Einmaliger Lauf</translation>
    </message>
    <message>
        <source>Reading values</source>
        <translation>Werte werden gelesen</translation>
    </message>
    <message>
        <source>Warming up</source>
        <translation>Warm-up läuft</translation>
    </message>
    <message>
        <source>Measuring: %1 of %2 runs</source>
        <translation>Messung: %1 von %2 Läufen</translation>
    </message>
    <message>
        <source>Timing batch size %1 of %2</source>
        <translation>Batchgröße %1 von %2 wird gemessen</translation>
    </message>
    <message>
        <source>Measuring the device&apos;s limits</source>
        <translation>Grenzen des Geräts werden gemessen</translation>
    </message>
    <message>
        <source>Drawing</source>
        <translation>Graph wird gezeichnet</translation>
    </message>
    <message>
        <source>Waiting in the launcher&apos;s queue</source>
        <translation>Wartet in der Warteschlange des Launchers</translation>
    </message>
</context>
<context>
    <name>layerheat::ToolBar</name>
    <message>
        <source>Auto</source>
        <translation>Auto</translation>
    </message>
    <message>
        <source>Toolbar</source>
        <translation>Werkzeugleiste</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>Suchen</translation>
    </message>
    <message>
        <source>The shape of each input, between semicolons. Press Enter to count again.</source>
        <translation>Der Shape jeder Eingabe, durch Semikolons getrennt. Die Eingabetaste zählt neu.</translation>
    </message>
    <message>
        <source>Inputs</source>
        <translation>Eingaben</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>Gerät</translation>
    </message>
    <message>
        <source>Colour by</source>
        <translation>Farbe</translation>
    </message>
    <message>
        <source>%1 found</source>
        <translation>%1 Treffer</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 von %2</translation>
    </message>
</context>
<context>
    <name>layerheat::Waterfall</name>
    <message>
        <source>Waterfall</source>
        <translation>Wasserfall</translation>
    </message>
    <message>
        <source>Press Profile to time the two models in turns, and see which layers make the difference.</source>
        <translation>Mit „Messen“ laufen die beiden Modelle abwechselnd, und Sie sehen, welche Layer den Unterschied machen.</translation>
    </message>
    <message>
        <source>B − A, in all</source>
        <translation>B − A, insgesamt</translation>
    </message>
</context>
</TS>
