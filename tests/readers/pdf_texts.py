"""Text for the PDF tests."""

ESSAY = [
    "The ferry at Ostwick has crossed the same four hundred yards of water since before anyone thought to "
    "write the fact down. It is a flat, unlovely vessel, pulled along a chain that rises dripping from the "
    "river in front and sinks again behind. Visitors find it picturesque, and the people who depend on it "
    "find it slow. Both opinions are defensible, although only one of them has any influence on the "
    "timetable, which is revised every spring by a committee whose members all live within walking distance "
    "of the bridge.",
    "Nobody seriously disputes that the service loses money. The difficulty lies in establishing how much, "
    "because the official figures include the maintenance of the slipways, the wages of two part-time "
    "engineers and the insurance of a waiting room that was demolished a generation ago. An independent "
    "accountant, asked to disentangle these responsibilities, resigned after a fortnight and sent back her "
    "fee.",
    '"You cannot put a price on it," the ferryman told me.',
    '"They have tried," I said.',
    "He had worked the crossing for thirty-one years, and he regarded the river much as a schoolmaster "
    "regards a gifted but unreliable pupil. He could tell from the colour of the water whether it had "
    "rained in the hills, and from the behaviour of the gulls whether it would rain in the town. His "
    "passengers trusted these forecasts completely. They were wrong about half the time, which he "
    "attributed to the modern gull, a bird that had been spoiled by holidaymakers and no longer paid "
    "sufficient attention to its profession. Nevertheless he continued to consult them, morning and "
    "afternoon, with undiminished seriousness.",
    "The argument for a second bridge is straightforward, and it has been presented with extraordinary "
    "persistence. Deliveries would arrive earlier, ambulances would save eleven minutes, and the children "
    "of the eastern bank would lose their most convincing excuse for being late. The argument against it is "
    "harder to put into a spreadsheet. For six minutes, twice a day, several hundred people are obliged to "
    "stand still beside their neighbours with nothing whatever to do, and a surprising amount of the town's "
    "business is settled in that interval.",
    "It would be sentimental to pretend that this outweighs everything else. Communities have survived the "
    "arrival of bridges before, and they have generally discovered other opportunities for conversation. "
    "Still, anyone who proposes to abolish an inconvenience ought first to find out what has been built on "
    "top of it. The committee has promised a thorough investigation, and in the meantime the chain goes on "
    "rising and sinking, and the fare remains what it was.",
]

REFERENCES = [
    "Harbour Trust. (1998). The accounts of small ports and the people who kept them, from the first "
    "ledgers to the present day. Journal of Coastal Records, 12(3), 45.",
    "River Board. (2004). Tolls. Northern Press.",
    "Society for Local History. (2011). Copies, drafts and corrections: what the margins of a report can "
    "tell its later readers. Archive Studies, 7(1), 101.",
]

ARABIC = [
    "لا يعرف أهل القرية متى بدأت العبارة رحلتها الأولى بين الضفتين، ولكنهم يعلمون أنها لم تتوقف إلا في أيام "
    "الفيضان. وقد قال الملاح (وهو أكبر الأهالي سنا) إن الأطفال كانوا يعبرون بلا أجرة، وإن الآباء كانوا "
    "يدفعون في آخر الموسم ما تيسر لهم من الغلال.",
    "وفي عام 1952 اقترحت الإدارة بناء جسر طوله ٤٠٠ متر، فاختلف الناس في الأمر اختلافا شديدا. أما التجار "
    "فرحبوا بالفكرة لأنها تختصر الطريق إلى السوق، وأما الفلاحون فخافوا على أرضهم، وكتبت عنهم صحيفة River "
    "News مقالا طويلا لا يزال محفوظا في المكتبة.",
    "وما زالت العبارة تعمل إلى الآن، والله أعلم بما يكون من أمرها بعد سنوات.",
]

QUOTATION = (
    "The proprietor shall keep a good and sufficient boat, with able men to work it, and shall carry all "
    "persons who require it, by day or by night, taking no more than the customary toll, and leaving nobody "
    "on the bank."
)

JAPANESE = [
    "川の渡し船は、誰も記録を残さないほど昔から、同じ場所を行き来してきた。観光客はそれを美しいと言い、"
    "毎日使う人々は遅いと言う。どちらの意見にも理由はあるが、時刻表が変わったことは一度もない。",
    "船頭は三十年以上この仕事を続けている。彼は水の色を見るだけで、山に雨が降ったかどうかが分かるという。"
    "1952年に橋の計画が出たときも、彼の父は何も言わずに船を出した。",
    "「値段はつけられない」と彼は言った。",
    "橋ができれば荷物は早く届き、子どもたちは遅刻の言い訳を失うだろう。それでも六分間だけ隣の人と並んで立つ"
    "時間には、数字に表れない価値がある。",
]
