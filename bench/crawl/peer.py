"""Crawls with Crawl4AI at its fastest: no browser, no cache, no delays and no content filter.

Takes a start address and a number of pages, or "-" and the addresses on standard input, which spares it finding them.
Prints the pages read and the time taken, not counting Python's start or the import.
"""

import asyncio
import json
import sys
import time

from crawl4ai import AsyncWebCrawler, CacheMode, CrawlerRunConfig, LXMLWebScrapingStrategy, SemaphoreDispatcher
from crawl4ai.__version__ import __version__
from crawl4ai.async_crawler_strategy import AsyncHTTPCrawlerStrategy
from crawl4ai.deep_crawling import BFSDeepCrawlStrategy

AT_ONCE = 20


async def main(start: str, max_pages: int) -> None:
    config = CrawlerRunConfig(
        cache_mode=CacheMode.DISABLED,
        scraping_strategy=LXMLWebScrapingStrategy(),
        mean_delay=0,
        max_range=0,
        semaphore_count=AT_ONCE,
        verbose=False,
    )
    async with AsyncWebCrawler(crawler_strategy=AsyncHTTPCrawlerStrategy()) as crawler:
        clock, processor = time.perf_counter(), time.process_time()
        if start == "-":
            dispatcher = SemaphoreDispatcher(semaphore_count=AT_ONCE)
            results = await crawler.arun_many(sys.stdin.read().split(), config=config, dispatcher=dispatcher)
        else:
            config.deep_crawl_strategy = BFSDeepCrawlStrategy(max_depth=100, max_pages=max_pages)
            results = await crawler.arun(start, config=config)
        pages = sum(1 for result in results if result.success and not str(result.markdown).startswith("Crawl4AI Error"))
        seconds, processor_seconds = time.perf_counter() - clock, time.process_time() - processor
    print(json.dumps({"version": __version__, "pages": pages, "seconds": seconds, "processorSeconds": processor_seconds}))


asyncio.run(main(sys.argv[1], int(sys.argv[2])))
