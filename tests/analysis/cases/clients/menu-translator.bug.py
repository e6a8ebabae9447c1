# expect: worker-dies-on-error
import asyncio
from dataclasses import dataclass

GLOSSARY = {"fr": {"soup": "soupe", "bread": "pain"}, "de": {"soup": "Suppe", "bread": "Brot"}}


class UnsupportedLanguage(Exception):
    pass


@dataclass
class Request:
    word: str
    language: str
    answer: asyncio.Future


class SerialService:
    def __init__(self):
        self._requests = asyncio.Queue(maxsize=64)
        self._runner = None

    async def __aenter__(self):
        self._runner = asyncio.create_task(self._serve())
        return self

    async def __aexit__(self, *exc_info):
        await self._requests.join()
        self._runner.cancel()
        await asyncio.gather(self._runner, return_exceptions=True)

    async def handle(self, request):
        raise NotImplementedError

    async def _serve(self):
        while True:
            request = await self._requests.get()
            try:
                result = await self.handle(request)
            except ConnectionError as error:
                if not request.answer.done():
                    request.answer.set_exception(error)
            else:
                if not request.answer.done():
                    request.answer.set_result(result)
            finally:
                self._requests.task_done()


class Translator(SerialService):
    async def handle(self, request):
        await asyncio.sleep(0.005)
        if request.language not in GLOSSARY:
            raise UnsupportedLanguage(request.language)
        return GLOSSARY[request.language].get(request.word, request.word)

    async def translate(self, word, language):
        request = Request(word, language, asyncio.get_running_loop().create_future())
        await self._requests.put(request)
        return await request.answer


async def main():
    menu = {}
    async with Translator() as translator:
        for language in ("fr", "cy", "de"):
            try:
                menu[language] = await translator.translate("soup", language)
            except UnsupportedLanguage:
                menu[language] = "soup"
    assert menu == {"fr": "soupe", "cy": "soup", "de": "Suppe"}, menu


if __name__ == "__main__":
    asyncio.run(main())
