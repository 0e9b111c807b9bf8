import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.languagetool.Languages;
import org.languagetool.MultiThreadedJLanguageTool;
import org.languagetool.rules.RuleMatch;

/**
 * Checks a text file with LanguageTool's default rules for American English, on every core.
 *
 * <p>It prints a line for each finding: rule, start and end in characters, any first suggestion.
 */
public class Runner {
  public static void main(String[] args) throws Exception {
    String text = Files.readString(Path.of(args[0]));
    var tool = new MultiThreadedJLanguageTool(Languages.getLanguageForShortCode("en-US"));
    var out = new StringBuilder();
    try {
      for (RuleMatch match : tool.check(text)) {
        out.append(match.getRule().getId());
        out.append("\t" + text.codePointCount(0, match.getFromPos()));
        out.append("\t" + text.codePointCount(0, match.getToPos()));
        var best = match.getSuggestedReplacements().stream().findFirst();
        best.ifPresent(suggestion -> out.append("\t" + suggestion.replaceAll("\\R", " ")));
        out.append("\n");
      }
    } finally {
      tool.shutdown();
    }
    System.out.write(out.toString().getBytes(StandardCharsets.UTF_8));
    System.out.flush();
  }
}
